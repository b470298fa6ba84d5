/** What kustomize built, as an input whose findings stand in the files that it was built from. */
import { maskFor, truePathOf } from '../../core/secrets.js';
import { isObject, valueAt } from '../../core/values.js';
import { type FiledManifest, manifestsIn, textInput } from '../documents.js';
import type { Input } from '../host.js';
import { issuesIn, resultOf } from '../results.js';
import type { PlacedIssue } from '../verdict.js';
import { type FluxKustomization, withCommonMetadata } from './flux.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import { Origins } from './origins.js';
import { hidden, placeInKustomization } from './places.js';
import { copiesSecrets } from './secrets.js';
import { substituted, type Variables } from './substitution.js';
import { placeOfWriter } from './writers.js';

/** One run of kustomize. */
export interface Tree {
  root: Kustomization;
  /** The root again, if it is Flux's. */
  flux?: FluxKustomization;
  variables?: Variables | undefined;
  /** As reports name it. */
  overlay: string;
}

const byPlace = (a: PlacedIssue, b: PlacedIssue): number =>
  Number(a.file! > b.file!) - Number(a.file! < b.file!) || a.line - b.line || a.column - b.column;

export function builtInput(output: string, tree: Tree, all: Kustomizations): Input {
  const { root, flux, variables } = tree;
  const raw = textInput(all.nameOf(root.file), output, false);
  let origins: Origins | undefined;
  let hasCopiedSecrets: boolean | undefined;

  function asApplied(built: FiledManifest): FiledManifest[] {
    const text = variables && substituted(built.source.text, built.object, variables);
    return text && text !== built.source.text ? [...manifestsIn(textInput(raw.name, text), all.host)] : [built];
  }

  /** `built` is the object before Flux's variables are put in, as the files have it. */
  function placed(applied: FiledManifest, built: unknown): FiledManifest {
    const origin = isObject(built) ? (origins ??= new Origins(root, all)).of(built) : undefined;
    const finished = (object: unknown): unknown => (flux ? withCommonMetadata(object, flux) : object);
    function place(issue: PlacedIssue): PlacedIssue {
      const object = finished(built);
      const { source, ...position } =
        origin && isObject(object)
          ? placeOfWriter(object, truePathOf(issue), issue, origin, all)
          : placeInKustomization(root, [], raw.name);
      hasCopiedSecrets ??= copiesSecrets(root, all);
      const said = hasCopiedSecrets ? maskFor(valueAt(object, truePathOf(issue)))(issue) : issue;
      return { ...said, ...position, source: applied.source.secret ? hidden(source) : source };
    }
    return {
      object: finished(applied.object),
      source: applied.source,
      file: origin?.written.manifest.file ?? raw.name,
      locate: (issue) => place(applied.locate(issue)),
      judge(validate) {
        const result = applied.judge((object) => validate(finished(object)));
        return resultOf(
          applied.object,
          issuesIn(result).map(place).sort(byPlace),
          result.warnings.map(place).sort(byPlace),
        );
      },
    };
  }

  return {
    ...raw,
    overlay: tree.overlay,
    *manifests(wanted) {
      for (const built of manifestsIn(raw, all.host, wanted))
        for (const applied of asApplied(built)) yield placed(applied, built.object);
    },
  };
}

/** An input of one document that cannot be read, for the reason that the issue gives. */
export function failedInput(issue: PlacedIssue, { root, overlay }: Tree, all: Kustomizations): Input {
  const manifest: FiledManifest = {
    object: undefined,
    file: issue.file!,
    source: issue.source!,
    locate: () => issue,
    judge: () => resultOf(undefined, [issue], []),
  };
  return { ...textInput(all.nameOf(root.file), '', false), overlay, manifests: () => [manifest] };
}
