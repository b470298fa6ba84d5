/** Pod Security admission, as a Namespace's labels declare it on a server with no admission configuration. */

import type { Pod, PodTemplateSpec } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import type { Report, Where } from '../../core/report.js';
import { ifKnown } from '../../core/unknown.js';
import { canonical, type Fields } from '../../core/values.js';
import { standardVersion } from '../namespace/formats.js';
import { CONTAINER_SECCOMP, POD_SECCOMP } from '../pod/annotations.js';
import { BASELINE } from './baseline.js';
import { RESTRICTED } from './restricted.js';

type Labels = Readonly<Record<string, string>>;

interface Standard {
  level: 'baseline' | 'restricted';
  /** As the label has it: `latest` or `v1.30`. */
  version: string;
}

/** Where each kind keeps its pod. */
const POD_PATHS = new Map([
  ['v1 Pod', []],
  ['v1 PodTemplate', ['template']],
  ['v1 ReplicationController', ['spec', 'template']],
  ['apps/v1 DaemonSet', ['spec', 'template']],
  ['apps/v1 Deployment', ['spec', 'template']],
  ['apps/v1 ReplicaSet', ['spec', 'template']],
  ['apps/v1 StatefulSet', ['spec', 'template']],
  ['batch/v1 Job', ['spec', 'template']],
  ['batch/v1 CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
  ['batch/v1beta1 CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);

/**
 * Holds a valid, defaulted object to the levels that its Namespace's labels name. Only a Pod is ever refused: a workload
 * is warned of, and other kinds pass. `old` is what an update replaces.
 */
export function meetsPodSecurity(object: object, at: Report, labels: Labels | undefined, old?: object): void {
  const { apiVersion, kind } = object as Pod;
  const path = POD_PATHS.get(`${apiVersion} ${kind}`);
  if (!path || !labels || !at.enabled('PodSecurity')) return;
  const isPod = kind === 'Pod';
  if (isPod && old && ifKnown(() => whatRuns(object as Pod, at) !== whatRuns(old as Pod, at)) !== true) return;
  const { enforce, warn } = standardsOf(labels, at);
  within(path, object, at, (pod) => {
    const refused = isPod && inspect(pod, at, enforce, (where, message) => at.refuse(where, 'pod-security', message));
    if (!refused) inspect(pod, at, warn, (where, message) => at.warn(where, 'pod-security', message));
  });
}

function within([key, ...rest]: string[], value: object, at: Report, rule: (pod: PodTemplateSpec) => void): void {
  if (key === undefined) rule(value as PodTemplateSpec);
  else at.in(key, (value as Fields)[key] as object | undefined, (child) => within(rest, child, at, rule));
}

/** An update that leaves this as it is passes unseen, so that a Pod which predates its Namespace's level can be managed. */
function whatRuns({ metadata, spec }: Pod, at: Report): string {
  const lists = [spec.containers, spec.initContainers, spec.ephemeralContainers];
  const images = lists.map((list = []) => list.map(({ image }) => image));
  const profiles = Object.entries(metadata?.annotations ?? {}).filter(
    ([key]) => at.minor < 27 && (key === POD_SECCOMP || key.startsWith(CONTAINER_SECCOMP)),
  );
  return canonical([images, Object.fromEntries(profiles)]);
}

/** A level that cannot be read is enforced as `restricted`, and warns of nothing. */
function standardsOf(labels: Labels, at: Report): Record<'enforce' | 'warn', Standard | undefined> {
  const label = (name: string): string | undefined => labels[`pod-security.kubernetes.io/${name}`];
  const standard = (level: string | undefined, version = 'latest'): Standard | undefined =>
    level === 'baseline' || level === 'restricted'
      ? { level, version: conforms(version, standardVersion) ? version : 'latest' }
      : undefined;
  const [enforced = 'privileged', version] = [label('enforce'), label('enforce-version')];
  const warnsOfEnforced = at.minor >= 26 && label('warn') === undefined;
  return {
    enforce: enforced === 'privileged' ? undefined : (standard(enforced, version) ?? standard('restricted', version)),
    warn: warnsOfEnforced
      ? standard(enforced, label('warn-version') ?? version)
      : standard(label('warn'), label('warn-version')),
  };
}

/** Says each violation of the standard, and returns whether there was one. */
function inspect(
  { metadata, spec }: PodTemplateSpec,
  at: Report,
  standard: Standard | undefined,
  say: (where: Where, message: string) => void,
): boolean {
  if (!standard) return false;
  const { level, version } = standard;
  let violated = false;
  const pod = {
    spec,
    annotations: metadata?.annotations ?? {},
    version: Math.min(at.minor, version === 'latest' ? Infinity : Number(version.slice('v1.'.length))),
    violates(where: Where, demand: string): void {
      violated = true;
      say(where, `${demand} (Pod Security "${level}:${version}")`);
    },
  };
  for (const control of level === 'baseline' ? BASELINE : RESTRICTED) at.apply(() => control(pod, at), spec);
  return violated;
}
