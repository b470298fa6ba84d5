/** What a run knows of the cluster: what `--cluster` says that it holds, and the admission that the inputs declare. */
import { UsageError } from '../core/issue.js';
import { type Fields, isObject } from '../core/values.js';
import type { Baseline } from './baseline.js';
import type { Declared } from './declared.js';
import { manifestsIn, seemsManifest } from './documents.js';
import type { Host, Input } from './host.js';
import type { Kinds } from './kinds.js';
import type { Found, Inputs, Query } from './search.js';
import type { Settings } from './settings.js';
import { judgeUnrendered } from './unrendered.js';
import { type Identity, identify } from './verdict.js';

export interface Clusters {
  held?: Baseline | undefined;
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
  async function holding(objects: Iterable<[unknown, Input]>): Promise<Baseline> {
    const cluster = new (await import('./baseline.js')).Baseline(settings, host.cel);
    for (const [object, input] of objects) {
      const { customs, validate } = await kinds.definitionFor(identify(object), input);
      const rendered =
        settings.sources &&
        isObject(object) &&
        judgeUnrendered(object, (one) => validate(one, settings), [], undefined);
      cluster.hold(rendered && rendered.ok ? rendered.value : object, customs, input.name);
    }
    return cluster;
  }
  const held = settings.cluster.length > 0 ? await holding(contentsOf(earlier, host)) : undefined;
  const declarations = settings.as === 'input' ? lastOfEach(all.search(DECLARATIONS)) : [];
  if (declarations.every(([, input]) => earlier.has(input))) return { held };
  const objects = declarations.map(([object]) => object);
  const isBound = objects.some(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding');
  const policies = isBound
    ? await holding([...declarations, ...lastOfEach(all.search(lookedUpBy(objects)))])
    : undefined;
  return { held, declared: new (await import('./declared.js')).Declared(objects, policies, settings) };
}

/** Of `--cluster`, where a document that cannot be read would make an old object pass for new. */
function* contentsOf(inputs: Iterable<Input>, host: Host): Generator<[unknown, Input]> {
  for (const input of inputs) {
    for (const manifest of manifestsIn(input, host)) {
      if (manifest.object !== undefined) yield [manifest.object, input];
      const result =
        manifest.object === undefined &&
        seemsManifest(manifest) &&
        manifest.judge(() => ({ ok: true, value: 0, warnings: [] }));
      if (result && !result.ok)
        throw new UsageError(`--cluster ${input.name}:${result.issues[0]!.line}: ${result.issues[0]!.message}`);
    }
  }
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
