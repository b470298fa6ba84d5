/** Counts how far a cluster in memory and a real server agree on writes. */
import { type Response, type Stored, statusOf } from '../../../validators/cluster/index.js';
import { equal, type Fields, isObject } from '../../../validators/core/values.js';
import type { KubernetesObject, Reply } from '../client.js';
import { describe } from '../tally.js';
import { reasonIn, type Status } from '../verdicts.js';
import type { Request } from './send.js';

type Measure = 'caught' | 'code' | 'settled' | 'accepted' | 'resent' | 'stored' | 'managedFields' | 'warned';

const TITLES: Record<Measure, string> = {
  caught: 'refusals caught',
  code: 'refused with the same code',
  settled: 'clusters equal once settled',
  accepted: 'accepted by both',
  resent: 'unchanged manifests accepted',
  stored: 'stored objects equal',
  managedFields: 'managedFields equal',
  warned: 'warned of by both',
};

/** What each server makes up for itself, and who asked for a certificate. */
const MADE_UP =
  /^(?:uid|resourceVersion|selfLink|time|(?:creation|deletion)Timestamp|lastUpdateTime|timeAdded|last\w*TransitionTime|clusterIPs?|nodePort|healthCheckNodePort|(?:batch.kubernetes.io\/)?controller-uid)$/;
const TOKEN_VOLUME = /kube-api-access-\w{5}/g;
/** A message is each server's own. */
const MESSAGE = /^\.status\.conditions\[\]\.message$/;
const REQUESTER = /^\.spec\.(?:username|uid|groups|extra)/;

/** The first place at which two values differ, with both values there. */
export function differenceOf(ours: unknown, theirs: unknown, path = ''): string | undefined {
  const areLists = Array.isArray(ours) && Array.isArray(theirs) && ours.length === theirs.length;
  if (areLists || (isObject(ours) && isObject(theirs))) {
    for (const key of Object.keys({ ...(ours as Fields), ...(theirs as Fields) })) {
      const [a, b] = [(ours as Fields)[key], (theirs as Fields)[key]];
      if (key === 'resourceVersion' || (MADE_UP.test(key) && a !== undefined && b !== undefined)) continue;
      const found = differenceOf(a, b, areLists ? `${path}[]` : `${path}.${key}`);
      if (found) return found;
    }
    return undefined;
  }
  const shown = (value: unknown): string => (JSON.stringify(value) ?? 'nothing').slice(0, 110);
  return equal(ours, theirs) || REQUESTER.test(path) || MESSAGE.test(path)
    ? undefined
    : `${path}: ours ${shown(ours)}, theirs ${shown(theirs)}`;
}

export function parted(given: unknown): [Fields, Fields] {
  // The uid of an owner is also a key among the managed fields.
  const { ownerReferences = [] } = (given as Stored).metadata;
  const text = ownerReferences.reduce(
    (json, { uid, kind, name }) =>
      json.replaceAll(`{\\"uid\\":${JSON.stringify(JSON.stringify(uid)).slice(1, -1)}}`, () =>
        encodeURI(`${kind}/${name}`),
      ),
    JSON.stringify(given),
  );
  const object = JSON.parse(text.replace(TOKEN_VOLUME, 'kube-api-access')) as KubernetesObject;
  const { managedFields = [], ...metadata } = object.metadata as Fields;
  // Their order follows the clock.
  const entries = (managedFields as Fields[]).map((entry) => [
    [entry['manager'], entry['operation'], entry['subresource']].join(),
    { ...entry, time: 0 },
  ]);
  return [{ ...(object as Fields), metadata }, Object.fromEntries(entries) as Fields];
}

export class Score {
  readonly disagreements: object[] = [];
  readonly #counts = new Map<Measure, { agreed: number; all: number }>();
  readonly #causes = new Map<string, { times: number; example: string }>();

  /** `fault` says how the two sides differ, if they do. `label` names the case, and `evidence` is saved with it. */
  count(measure: Measure, fault: string | false | undefined, label: string, evidence: object): void {
    const { agreed = 0, all = 0 } = this.#counts.get(measure) ?? {};
    this.#counts.set(measure, { agreed: agreed + Number(!fault), all: all + 1 });
    if (!fault) return;
    const cause = `${measure} ${label.split(' ')[0]} ${fault.replace(/"(?:[^"\\]|\\.)*"|\d+|\{.*\}/g, '').slice(0, 70)}`;
    const { times = 0, example = `#${this.disagreements.length} ${measure} ${label}: ${fault.slice(0, 300)}` } =
      this.#causes.get(cause) ?? {};
    this.#causes.set(cause, { times: times + 1, example });
    this.disagreements.push({ measure, fault, ...evidence });
  }

  add(live: KubernetesObject | undefined, kind: string, request: Request, theirs: Reply, ours: Response): void {
    const label = `${kind} ${request.verb} ${request.subresource ?? ''} ${request.at?.join('.') ?? ''}`;
    const count = (measure: Measure, fault: string | false | undefined): void =>
      this.count(measure, fault, label, { live, request, theirs: theirs.body, ours });
    if (theirs.status >= 300) {
      const message = reasonIn((theirs.body as Status).message ?? '');
      const { code } = ours.ok ? {} : statusOf({ verb: 'create', resource: {} }, ours);
      if (code) count('code', code !== theirs.status && `ours ${code}, theirs ${theirs.status}: ${message}`);
      return count('caught', ours.ok && message);
    }
    count('accepted', !ours.ok && describe(ours.issues));
    if (request.isResent) count('resent', !ours.ok && describe(ours.issues));
    // A server answers some deletes with a Status, and others with an object that it has half marked.
    if (!ours.ok || (request.verb === 'delete' && ours.deleted)) return;
    const [[object, entries], [stored, storedEntries]] = [parted(ours.value), parted(theirs.body)];
    count('stored', differenceOf(object, stored));
    count('managedFields', differenceOf(entries, storedEntries));
    if (theirs.warnings.length > 0) count('warned', ours.warnings.length === 0 && theirs.warnings[0]);
  }

  percent(measure: Measure): number {
    const { agreed = 1, all = 1 } = this.#counts.get(measure) ?? {};
    return (100 * agreed) / all;
  }

  print(causes: number): string {
    const commonest = [...this.#causes.values()].sort((a, b) => b.times - a.times).slice(0, causes);
    return [
      ...commonest.map(({ times, example }) => `${String(times).padStart(4)} ${example}`),
      ...[...this.#counts].map(
        ([measure, { all }]) => `${TITLES[measure].padEnd(30)}${this.percent(measure).toFixed(2)}% of ${all}`,
      ),
    ].join('\n');
  }
}
