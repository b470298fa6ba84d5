/** Keeps the values of a tree's Secrets out of what kustomize says of it, and of the findings in other objects. */
import { type Fields, isObject, valueAt } from '../../core/values.js';
import { type FiledManifest, textOf } from '../documents.js';
import { scalarsIn } from '../values.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import type { Reference } from './references.js';

/** Whatever kustomize may put around a value, or escape within it. */
const WORD = /(?:(?<=\\[nrt])|(?<!\\))[^\s"'`[\]{}(),:;=\\]+/g;
const PUBLIC_FIELDS = new Set(['apiVersion', 'kind', 'metadata', 'type', 'sops', 'op', 'path']);
const SHORTEST_PART = 4;

/** kustomize quotes patches, literals and whole objects in its errors, at times cut short. */
export function withoutSecrets(reason: string, tree: Kustomization[], all: Kustomizations): string {
  const secrets = [
    ...new Set(tree.flatMap((one) => secretTextsOf(one, all)).flatMap((text) => text.match(WORD) ?? [])),
  ];
  const overlap = (whole: string, part: string): boolean => part.length >= SHORTEST_PART && whole.includes(part);
  const isSecret = (word: string): boolean =>
    secrets.some(
      (one) => one === word || overlap(word, one) || (word.endsWith('...') && one.startsWith(word.slice(0, -3))),
    );
  return reason.replace(WORD, (word) => (isSecret(word) ? '…' : word));
}

/** Whether a replacement or a `vars` entry may copy a Secret's value into another object, whose findings would quote it. */
export function copiesSecrets(root: Kustomization, all: Kustomizations): boolean {
  const readsSecret = (settings: unknown): boolean =>
    scalarsIn(settings).some(([at, text]) => {
      if (!/^fieldpath$/i.test(String(at.at(-1))) || !/^(?:data|stringData)\b/.test(String(text))) return false;
      const holder = valueAt(settings, at.slice(0, -2));
      return (valueAt(holder, ['source', 'kind']) ?? valueAt(holder, ['objref', 'kind'])) !== 'ConfigMap';
    });
  return all.treeOf(root).some(({ fields, references }) => {
    const files = references.filter(({ role, at }) => role === 'plugin' || at[0] === 'replacements');
    return [fields, ...files.flatMap((one) => all.configurationsOf(one)).map(({ object }) => object)].some(readsSecret);
  });
}

function secretTextsOf({ fields, references }: Kustomization, all: Kustomizations): string[] {
  const literalsIn = (generators: unknown): string[] =>
    scalarsIn(generators).flatMap(([at, text]) => (at.includes('literals') ? String(text) : []));
  const textsOf = (reference: Reference): string[] => {
    const { role, at, path } = reference;
    if (role === 'plugin') return all.configurationsOf(reference).flatMap(({ object }) => literalsIn(object));
    if (role !== 'data') return all.documentsOf(reference).flatMap(secretTextsIn);
    return at[0] !== 'configMapGenerator' && path && all.isFile(path) ? [textOf(all.host.open(path, false))] : [];
  };
  return [...literalsIn(fields['secretGenerator']), ...references.flatMap(textsOf)];
}

function secretTextsIn({ object, source }: FiledManifest): string[] {
  if (!source.secret) return [];
  const parts = Array.isArray(object) ? (object as unknown[]) : [object];
  if (!parts.every((part) => isObject(part))) return [source.text];
  const fields = (parts as Fields[]).flatMap((part) => Object.entries(part)).filter(([key]) => !PUBLIC_FIELDS.has(key));
  // A missing space makes a key of a value, and a number is printed as it was written.
  return fields.flatMap(([key, value]) =>
    scalarsIn(value ?? key).flatMap(([at, scalar]) => [
      ...at.filter((step) => typeof step === 'string'),
      String(scalar),
    ]),
  );
}
