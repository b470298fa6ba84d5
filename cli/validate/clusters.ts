/** What a run knows of the cluster: what `--cluster` says that it holds, and the admission that the inputs declare. */

import { UsageError } from '../../validators/core/issue.js';
import { type Fields, isObject } from '../../validators/core/values.js';
import { decoded } from '../../validators/yaml/decode.js';
import { type Input, manifestsIn, PipeInput } from '../inputs/input.js';
import type { Identity } from '../reporters/reporter.js';
import { judgeUnrendered } from '../sources/unrendered.js';
import { note } from '../terminal.js';
import type { Baseline } from './baseline.js';
import type { Declared } from './declared.js';
import { identify } from './identity.js';
import { cel, type Kinds } from './kinds.js';
import { seemsManifest } from './manifest-files.js';
import type { ValidateOptions } from './options.js';

export interface Clusters {
  held?: Baseline | undefined;
  declared?: Declared | undefined;
}

const DECLARES = /pod-security\.kubernetes\.io\/(?:enforce|warn)|ValidatingAdmissionPolicy/;
const POLICY_KIND = /^ValidatingAdmissionPolicy(?:Binding)?$/;
/** A stream may have no end, so it is searched for declarations only this far. */
const LOOK_AHEAD = 128 << 20;

export async function clustersOf(
  inputs: Input[],
  earlier: Input[],
  kinds: Kinds,
  options: ValidateOptions,
): Promise<Clusters> {
  async function holding(objects: Iterable<[unknown, Input]>): Promise<Baseline> {
    const cluster = new (await import('./baseline.js')).Baseline(options, cel);
    for (const [object, input] of objects) {
      const { customs, validate } = await kinds.definitionFor(identify(object), input);
      const rendered =
        options.sources && isObject(object) && judgeUnrendered(object, (one) => validate(one, options), [], undefined);
      cluster.hold(rendered && rendered.ok ? rendered.value : object, customs, input.name);
    }
    return cluster;
  }
  const held = options.cluster.length > 0 ? await holding(contentsOf(earlier)) : undefined;
  if (held?.isEmpty) note('kubeshape: --cluster holds no object, so every input is judged as new');
  const fresh = lastOfEach(declarationsIn(options.as === 'input' ? inputs.filter(mayDeclare) : []));
  if (fresh.length === 0) return { held };
  const declarations = [...declarationsIn(earlier), ...fresh];
  const objects = declarations.map(([object]) => object);
  const isBound = objects.some(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding');
  const policies = isBound
    ? await holding([...declarations, ...lookedUpBy(objects, [...earlier, ...inputs])])
    : undefined;
  return { held, declared: new (await import('./declared.js')).Declared(objects, policies, options) };
}

/** Of `--cluster`, where a document that cannot be read would make an old object pass for new. */
function* contentsOf(inputs: Input[]): Generator<[unknown, Input]> {
  for (const input of inputs) {
    for (const manifest of manifestsIn(input)) {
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

/** Every input goes through this, so it parses nothing. */
function mayDeclare(input: Input): boolean {
  let [tail, size] = ['', 0];
  try {
    for (const text of decoded(input.chunks())) {
      if (DECLARES.test(text) || DECLARES.test(tail + text.slice(0, 50))) return true;
      tail = text.slice(-50);
      if ((size += text.length) > LOOK_AHEAD && input instanceof PipeInput) break;
    }
  } catch {
    // An input that cannot be read is reported when its turn comes to be judged.
  }
  return false;
}

function* objectsIn(
  inputs: Input[],
  wanted: RegExp,
  isNeeded: (identity: Identity) => boolean,
): Generator<[Fields, Input]> {
  for (const input of inputs) {
    for (const { object } of manifestsIn(input, ({ text }) => wanted.test(text))) {
      if (isObject(object) && isNeeded(identify(object))) yield [object, input];
    }
  }
}

const isDeclaration = ({ kind }: Identity): boolean => kind === 'Namespace' || POLICY_KIND.test(kind ?? '');
const declarationsIn = (inputs: Input[]): Generator<[Fields, Input]> => objectsIn(inputs, DECLARES, isDeclaration);

/** Enough of a policy or a binding that has not been checked. */
type Declaration = { spec?: { paramKind?: { kind?: unknown }; paramRef?: { name?: unknown } } | null };

/** What policies look up: every Namespace, and the parameters that bindings name or may select. */
function lookedUpBy(declarations: Declaration[], inputs: Input[]): [Fields, Input][] {
  const kinds = declarations.map(({ spec }) => spec?.paramKind?.kind);
  const names = new Set(declarations.flatMap(({ spec }) => (spec?.paramRef ? [spec.paramRef.name] : [])));
  const needed = new Set(['Namespace', ...kinds.filter((kind) => typeof kind === 'string' && /^\w+$/.test(kind))]);
  const mentioned = new RegExp(String.raw`kind\W+(?:${[...needed].join('|')})(?:List)?\b`);
  const isNeeded = ({ kind, name }: Identity): boolean =>
    needed.has(kind) && (kind === 'Namespace' || names.has(name) || names.has(undefined));
  return lastOfEach(objectsIn(inputs, mentioned, isNeeded));
}

/** Of several objects with one identity, the last is the one that stays. */
function lastOfEach(objects: Iterable<[Fields, Input]>): [Fields, Input][] {
  const last = new Map<string, [Fields, Input]>();
  for (const found of objects) {
    const identity = identify(found[0]);
    last.set(JSON.stringify(isDeclaration(identity) ? [identity.kind, identity.name] : identity), found);
  }
  return [...last.values()];
}
