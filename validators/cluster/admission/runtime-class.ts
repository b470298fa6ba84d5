/** Gives a Pod the overhead and the scheduling constraints of its RuntimeClass. */
import type { Pod, PodSpec, Toleration } from 'kubeshape/input/core/v1';
import type { RuntimeClass } from 'kubeshape/input/node/v1';
import { same } from '../../api/meta/updates.js';
import { entry, type Report } from '../../core/report.js';
import { deepCopy, equal } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { builtIn } from '../registry.js';
import type { Write } from '../write.js';
import { objectOf, type Plugin } from './plugin.js';

const RUNTIME_CLASSES = builtIn('node.k8s.io/v1', 'RuntimeClass');

const classOf = ({ storage }: Write, { runtimeClassName: name }: PodSpec): RuntimeClass | undefined =>
  name === undefined ? undefined : storage.get<RuntimeClass>(RUNTIME_CLASSES, '', name);

function mutate(write: Write): void {
  const { spec } = objectOf<Pod>(write);
  const found = classOf(write, spec);
  if (found) {
    spec.overhead ??= deepCopy(found.overhead?.podFixed);
    write.run.in('spec', spec, addScheduling, found);
  } else if (spec.runtimeClassName !== undefined && !write.isPartial) {
    const known = write.storage.list(RUNTIME_CLASSES).map(({ metadata }) => metadata.name);
    write.run.notFound(['spec', 'runtimeClassName'], 'RuntimeClass', spec.runtimeClassName, known);
  }
}

function addScheduling(spec: PodSpec, at: Report, { metadata, scheduling }: RuntimeClass): void {
  if (!scheduling) return;
  for (const [key, value] of Object.entries(scheduling.nodeSelector ?? {})) {
    if (((spec.nodeSelector ??= {})[key] ??= value) === value) continue;
    at.forbidden(['nodeSelector', entry(key)], `must be ${show(value)}, as in the RuntimeClass ${show(metadata.name)}`);
  }
  spec.tolerations = withoutRedundant([...(spec.tolerations ?? []), ...deepCopy(scheduling.tolerations ?? [])]);
}

function withoutRedundant(tolerations: Toleration[]): Toleration[] {
  const kept: Toleration[] = [];
  tolerations.forEach((one, i) => {
    const later = tolerations.slice(i + 1).filter((other) => !equal(one, other));
    if (![...kept, ...later].some((other) => covers(other, one))) kept.push(one);
  });
  return kept;
}

/** Whether one toleration tolerates all that another does, for at least as long. */
function covers(wide: Toleration, narrow: Toleration): boolean {
  if (equal(wide, narrow)) return true;
  const isAnyValue = wide.operator === 'Exists';
  const seconds = ({ tolerationSeconds = Infinity }: Toleration): number => tolerationSeconds;
  return (
    (wide.key === narrow.key || (!wide.key && isAnyValue)) &&
    (!wide.effect || wide.effect === narrow.effect) &&
    (wide.effect !== 'NoExecute' || seconds(narrow) <= seconds(wide)) &&
    (isAnyValue || (narrow.operator === 'Equal' && narrow.value === wide.value))
  );
}

function validate(write: Write): void {
  const { spec } = objectOf<Pod>(write);
  const found = classOf(write, spec);
  if (!found && spec.runtimeClassName !== undefined) return;
  if (same({ overhead: spec.overhead }, { overhead: found?.overhead?.podFixed })) return;
  write.run.forbidden(
    ['spec', 'overhead'],
    "must be left out, or be the `overhead.podFixed` of the Pod's RuntimeClass",
  );
}

export const runtimeClass: Plugin = { name: 'RuntimeClass', kinds: ['Pod'], operations: ['CREATE'], mutate, validate };
