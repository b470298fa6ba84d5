/** Makes a finding of a build that failed: kustomize's reason, at the line that it is about. */
import { toIssue } from '../../core/findings.js';
import type { PathKey } from '../../core/issue.js';
import { type Fields, valueAt } from '../../core/values.js';
import type { FiledManifest } from '../documents.js';
import { issuesIn, resultOf } from '../results.js';
import { scalarsIn } from '../values.js';
import { identify, type PlacedIssue } from '../verdict.js';
import type { FluxKustomization } from './flux.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import { type Place, patchesOf, placeInKustomization, placeOf } from './places.js';
import type { Reference } from './references.js';
import { withoutSecrets } from './secrets.js';

/** kustomize wraps an error once for each folder on the way to it. */
const UP_TO_LAST_FOLDER = /^[^]*(?:recursed accumulation of|make target for) path '(.*?)': /;
/** What it says around the reason. It tries each resource as a file and as a folder, and reports both. */
const NOISE = [
  /^(?:#.*\n)*[Ee]rror: /,
  /accumulating (?:resources|components): (?:accumulation err=')?/g,
  /': must build at directory[^]*/,
  /evalsymlink failure on .*? : lstat .*?: /g,
  /trouble configuring builtin \w+ with config: `[^]*\n`: /,
  /map\[string\]interface \{\}\(nil\): /,
  / &\{0x\w+ <nil>\}|resid\.\w+|, isClusterScoped:\w+/g,
];
const LONGEST_REASON = 400;

function buildIssue(place: Place, message: string): PlacedIssue {
  return { ...toIssue({ steps: [], code: 'build', message }), ...place };
}

/** The first file of a tree that says what to build and that cannot be read. Nothing can be known of what it would fetch. */
export function unreadableIn(root: Kustomization, all: Kustomizations): PlacedIssue | undefined {
  const manifests = all
    .treeOf(root)
    .flatMap(({ manifest, references }) => [
      ...(manifest ? [manifest] : []),
      ...references.filter(({ role }) => role === 'plugin').flatMap((plugin) => all.configurationsOf(plugin)),
    ]);
  const unreadable = manifests.find(({ object }) => object === undefined);
  if (!unreadable) return undefined;
  const { source, file } = placeOf({ manifest: unreadable }, []);
  return { ...remarksOn(unreadable)[0]!, source, file: file || all.nameOf(root.file) };
}

/** For Flux, kustomize is told to read files outside a kustomization's folder. Flux then keeps it within the repository. */
export function escapeFromRepository(flux: FluxKustomization, all: Kustomizations): PlacedIssue | undefined {
  const { relative, isAbsolute } = all.host.path;
  const leadsOut = (path: string): boolean => /^\.\.(?:[\\/]|$)/.test(path) || isAbsolute(path);
  for (const one of all.treeOf(flux)) {
    const outside = one.references.find(({ path }) => path && leadsOut(relative(flux.repository!, path)));
    const place = outside && placeInKustomization(one, outside.at, all.nameOf(one.file));
    if (place) return buildIssue(place, 'Flux cannot build it: the path leads out of the repository');
  }
  return undefined;
}

/** What the reader of YAML has to say of a document. */
function remarksOn(manifest: FiledManifest): PlacedIssue[] {
  const result = manifest.judge((object) => resultOf(object, [], []));
  return [...issuesIn(result), ...result.warnings];
}

export function failureOf(error: string, root: Kustomization, all: Kustomizations): PlacedIssue {
  const tree = all.treeOf(root);
  const [wrapping = '', folder] = UP_TO_LAST_FOLDER.exec(error) ?? [];
  const failed = tree.find((one) => one.folder === folder) ?? root;
  const reason = NOISE.reduce((text, noise) => text.replace(noise, ''), error.slice(wrapping.length).trim());
  const shown = withoutSecrets(reason, tree, all)
    .replaceAll(all.pathOf('') + all.host.path.sep, '')
    .replace(/\s+/g, ' ');
  const clipped = shown.length > LONGEST_REASON ? `${shown.slice(0, LONGEST_REASON)}…` : shown;
  // Flux's kustomization and that of its folder are built as one, so either may be at fault.
  const suspects = failed === root ? tree.toReversed() : [failed];
  const place =
    (/\byaml:/i.test(reason) ? placeOfBadYaml(reason, tree, all) : undefined) ??
    suspects.map((one) => placeOfCause(reason, one, all)).find(Boolean) ??
    placeInKustomization(failed, [], all.nameOf(failed.file));
  return buildIssue(place, `kustomize cannot build it: ${clipped}`);
}

/** kustomize names no file for a repeated key, and counts lines from the start of a document. */
function placeOfBadYaml(reason: string, tree: Kustomization[], all: Kustomizations): Place | undefined {
  const references = tree.flatMap((one) => one.references).filter(({ role, path }) => role !== 'data' && path);
  const named = references.filter(({ text }) => reason.includes(text));
  for (const manifest of (named.length > 0 ? named : references).flatMap((one) => all.documentsOf(one))) {
    const [remark] = remarksOn(manifest);
    if (remark) return { ...placeOf({ manifest }, []), line: remark.line, column: remark.column };
  }
  return undefined;
}

function placeOfCause(reason: string, one: Kustomization, all: Kustomizations): Place | undefined {
  const name = all.nameOf(one.file);
  const key = /unknown field "(\w+)"/.exec(reason)?.[1];
  const misspelt = key && scalarsIn(one.fields).find(([at]) => at.includes(key))?.[0];
  if (misspelt)
    return placeInKustomization(one, misspelt.slice(0, misspelt.indexOf(key) + 1), name, { code: 'unknown-field' });
  const isNamed = ({ text, path }: Reference): boolean =>
    [
      `'${text}'`,
      `"${text}"`,
      `(${text})`,
      `[${text}]`,
      ...(path ? [`'${path}'`, `${path}:`] : [JSON.stringify(text.trim())]),
    ].some((form) => reason.includes(form));
  const named = one.references.find(isNamed);
  const nameless = named?.role === 'resource' && all.documentsOf(named).find(({ object }) => !isNamedObject(object));
  if (nameless) return placeOf({ manifest: nameless }, ['metadata']);
  if (named) return placeInKustomization(one, named.at, name);
  for (const { written } of patchesOf(one, all)) {
    const at = partNamedIn(reason, written.manifest.object);
    if (at) return placeOf(written, at);
  }
  const setting = settingNamedIn(reason, one.fields);
  return setting && placeInKustomization(one, setting, name);
}

/** A setting of the wrong type is named by its key, and one that finds nothing by the name or path that it looks for. */
function settingNamedIn(reason: string, fields: Fields): PathKey[] | undefined {
  const [, mistyped, type] = /Go struct field \S*\.(\w+) of type (\S+)/.exec(reason) ?? [];
  const isMistyped = (at: PathKey[], value: unknown): boolean =>
    at.includes(mistyped!) && (type === 'string') !== (typeof value === 'string');
  const isSought = (at: PathKey[], value: string): boolean =>
    (at.at(-1) === 'name' || at.at(-2) === 'fieldPaths') &&
    [`/${value}.`, `name ${value} `, `"${value}"`, `var '{${value} `].some((form) => reason.includes(form));
  return scalarsIn(fields).find(([at, value]) => (mistyped ? isMistyped(at, value) : isSought(at, String(value))))?.[0];
}

const isNamedObject = (object: unknown): boolean => !!identify(object).kind && !!valueAt(object, ['metadata', 'name']);

/** A patch that does not apply is named by its object, as `Pod.v1.[noGrp]/web.[noNs]`, or by the path of an operation. */
function partNamedIn(reason: string, patch: unknown): PathKey[] | undefined {
  if (Array.isArray(patch)) {
    const words = new Set(reason.split(/[\s"':]+/));
    const index = patch.findIndex((operation) => words.has(String(valueAt(operation, ['path']))));
    return index < 0 ? undefined : [index, 'path'];
  }
  const { kind, name } = identify(patch);
  return reason.includes(`${kind}.`) && reason.includes(`/${name}.`) ? ['metadata', 'name'] : undefined;
}
