/** The two clusters of a run: the one that `--cluster` describes, and one with the admission that the inputs declare. */

import type { Issue, Result } from '../../validators/core/issue.js';
import { UsageError } from '../../validators/core/issue.js';
import type { Fields } from '../../validators/core/values.js';
import { isObject } from '../../validators/core/values.js';
import { decoded } from '../../validators/yaml/decode.js';
import type { Input } from '../inputs/input.js';
import { manifestsIn, PipeInput } from '../inputs/input.js';
import type { Baseline } from './baseline.js';
import { identify } from './identity.js';
import type { Kinds } from './kinds.js';
import { seemsManifest } from './manifest-files.js';
import type { ValidateOptions } from './options.js';

export interface Clusters {
  held?: Baseline | undefined;
  /** Its policies are not in force yet, so what it refuses is only warned of. */
  declared?: Baseline | undefined;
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
    const cluster = new (await import('./baseline.js')).Baseline(options, kinds.cel);
    for (const [object, input] of objects)
      cluster.hold(object, (await kinds.definitionFor(identify(object), input, 'input')).customs);
    return cluster;
  }
  const declaring = options.as === 'input' ? inputs.filter(mayDeclare) : [];
  const isDeclared = !declarationsIn(declaring).next().done;
  return {
    held: options.cluster.length > 0 ? await holding(contentsOf(earlier)) : undefined,
    declared: isDeclared ? await holding(admissionIn([...earlier, ...declaring], [...earlier, ...inputs])) : undefined,
  };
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

function* objectsIn(inputs: Input[], wanted: RegExp, isKind: (kind: string) => boolean): Generator<[Fields, Input]> {
  for (const input of inputs) {
    for (const { object } of manifestsIn(input, ({ text }) => wanted.test(text))) {
      if (isObject(object) && isKind(String(object['kind']))) yield [object, input];
    }
  }
}

const declarationsIn = (inputs: Input[]): Generator<[Fields, Input]> =>
  objectsIn(inputs, DECLARES, (kind) => kind === 'Namespace' || POLICY_KIND.test(kind));

/** The declarations, and what policies look up: their parameters, and every Namespace. */
function admissionIn(declaring: Input[], all: Input[]): [Fields, Input][] {
  const declarations = [...declarationsIn(declaring)];
  const policies = declarations.flatMap(([object]) =>
    object['kind'] === 'ValidatingAdmissionPolicy' ? (object as { spec?: { paramKind?: { kind?: unknown } } }) : [],
  );
  if (policies.length === 0) return declarations;
  const needed = new Set(['Namespace', ...policies.map(({ spec }) => spec?.paramKind?.kind)]);
  return [...declarations, ...objectsIn(all, /kind/, (kind) => needed.has(kind))];
}

/** The result with what the declared admission has to say, as warnings. */
export function withAdvice(result: Result<unknown>, declared: Result<unknown> | undefined): Result<unknown> {
  const isNews = ({ code, message }: Issue): boolean =>
    (code === 'pod-security' || code === 'policy' || code === 'unchecked') &&
    !result.warnings.some((known) => known.message === message);
  const advice = declared ? [...(declared.ok ? [] : declared.issues), ...declared.warnings].filter(isNews) : [];
  return { ...result, warnings: [...result.warnings, ...advice] };
}
