/** What a run knows of the cluster: what `--cluster` says that it holds, and the admission that the inputs declare. */
import type { Fields } from '../core/values.js';
import { objectsHeldIn } from './cluster-files.js';
import type { Declared } from './declared.js';
import type { Host, Input } from './host.js';
import type { Kinds } from './kinds.js';
import type { Found, Inputs, Query } from './search.js';
import type { Settings } from './settings.js';
import { withStandInNames } from './stand-in-names.js';
import { withUnknowns } from './unknowns.js';
import type { Upgrade, UpgradeOptions } from './upgrade/index.js';
import { type Identity, identify } from './verdict.js';

export interface Clusters {
  held?: Upgrade | undefined;
  declared?: Declared | undefined;
}

const POLICY_KIND = /^ValidatingAdmissionPolicy(?:Binding)?$/;
const isDeclaration = ({ kind }: Identity): boolean => kind === 'Namespace' || POLICY_KIND.test(kind ?? '');

const DECLARATIONS: Query = {
  mentions: /pod-security\.kubernetes\.io\/(?:enforce|warn)|ValidatingAdmissionPolicy/,
  accepts: (object) => isDeclaration(identify(object)),
  lookAhead: 128 << 20,
};

/** `all` are the inputs of `--cluster`, which are `earlier`, and then those to be judged. */
export async function clustersOf(
  all: Inputs,
  earlier: ReadonlySet<Input>,
  kinds: Kinds,
  settings: Settings,
  host: Host,
): Promise<Clusters> {
  async function holding(objects: Iterable<Found>, options: UpgradeOptions): Promise<Upgrade> {
    const cluster = new (await import('./upgrade/index.js')).Upgrade(options, host.cel);
    for (const [object, input] of objects) {
      const { customs } = await kinds.definitionFor(identify(object), input);
      cluster.hold(settings.sources ? withStandInNames(withUnknowns(object)) : object, customs, input.name);
    }
    return cluster;
  }
  const isUpgrade = settings.cluster.length > 0 || settings.apply;
  const held = isUpgrade ? await holding(objectsHeldIn(earlier, host, settings), settings) : undefined;
  const declarations = settings.as === 'input' ? lastOfEach(all.search(DECLARATIONS)) : [];
  if (declarations.every(([, input]) => earlier.has(input))) return { held };
  const objects = declarations.map(([object]) => object);
  const isBound = objects.some(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding');
  const policies = isBound
    ? await holding([...declarations, ...lastOfEach(all.search(lookedUpBy(objects)))], {
        ...settings,
        apply: undefined,
      })
    : undefined;
  return { held, declared: new (await import('./declared.js')).Declared(objects, policies, settings) };
}

/** Enough of a policy or a binding that has not been checked. */
type Declaration = { spec?: { paramKind?: { kind?: unknown }; paramRef?: { name?: unknown } } | null };

/** What policies look up: every Namespace, and the parameters that bindings name or may select. */
function lookedUpBy(declarations: Declaration[]): Query {
  const kinds = declarations.map(({ spec }) => spec?.paramKind?.kind);
  const names = new Set(declarations.flatMap(({ spec }) => (spec?.paramRef ? [spec.paramRef.name] : [])));
  const needed = new Set(['Namespace', ...kinds.filter((kind) => typeof kind === 'string' && /^\w+$/.test(kind))]);
  return {
    mentions: new RegExp(String.raw`kind\W+(?:${[...needed].join('|')})(?:List)?\b`),
    accepts(object: Fields) {
      const { kind, name } = identify(object);
      return needed.has(kind) && (kind === 'Namespace' || names.has(name) || names.has(undefined));
    },
  };
}

/** Of several objects with one identity, the last is the one that stays. */
function lastOfEach(objects: Found[]): Found[] {
  const last = new Map<string, Found>();
  for (const found of objects) {
    const identity = identify(found[0]);
    last.set(JSON.stringify(isDeclaration(identity) ? [identity.kind, identity.name] : identity), found);
  }
  return [...last.values()];
}
