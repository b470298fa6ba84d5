/** Folds the facts of many releases into one model: the newest release, plus all that it has dropped. */
import type { GateName } from '../core/gates.js';
import type { Span } from '../core/limits.js';
import type { Facts } from './openapi.js';
import { type Definition, type Field, type Kind, type Model, moduleOf, nameOf, type Schema } from './schema.js';

/** The facts of each release, by minor version. */
export type Catalog = Map<number, Facts>;

/** A subject's facts in each release that has it, oldest first. */
type History = [minor: number, facts: string[]][];

const SCALARS = new Map<string, Schema>([
  ['string', { type: 'string' }],
  ['boolean', { type: 'boolean' }],
  ['number', { type: 'number' }],
  ['int32', { type: 'integer', format: 'int32' }],
  ['int64', { type: 'integer', format: 'int64' }],
  ['byte', { type: 'string', format: 'byte' }],
  ['date-time', { type: 'string', format: 'date-time' }],
  ['micro-time', { type: 'string', format: 'micro-time' }],
  ['quantity', { format: 'quantity' }],
  ['int-or-string', { format: 'int-or-string' }],
  ['json', { atomic: true }],
]);

/** Upstream moves its `required` marks with no change to the server, and our types do not follow it after this release. */
const SETTLED = 36;

export const minorOf = (release: string): number => parseInt(release.slice('1.'.length), 10);

export function modelOf(catalog: Catalog): Model {
  const minors = [...catalog.keys()].sort((a, b) => a - b);
  const histories = new Map<string, History>();
  for (const minor of minors) {
    for (const [subject, facts] of catalog.get(minor)!) {
      if (!histories.get(subject)?.push([minor, facts])) histories.set(subject, [[minor, facts]]);
    }
  }
  for (const subject of histories.keys()) followRenames(histories, subject);

  const model: Model = new Map();
  for (const subject of [...histories.keys()].sort()) {
    const [id = '', name] = subject.split(':');
    const history = histories.get(subject)!;
    if (name === undefined) model.set(id, definitionFrom(id, history, minors));
    else model.get(id)!.properties[name] = fieldFrom(id, history, histories.get(id)!);
  }
  return model;
}

/**
 * When upstream gives a field a new type, such as `LifecycleHandler` for `Handler`, the new type takes on the past
 * of the old one. So one definition serves every release.
 */
function followRenames(histories: Map<string, History>, subject: string): void {
  const history = histories.get(subject)!;
  const target = (facts: string[]): string | undefined => {
    const schema = subject.includes(':') ? typeFrom(valueOf(facts, 'type')!, subject) : {};
    return (schema.items ?? schema).$ref;
  };
  const current = target(history.at(-1)![1]);
  for (const [minor, facts] of history.toReversed()) {
    const former = target(facts);
    if (!current || !former || histories.get(current)!.some(([held]) => held === minor)) continue;
    const inherited = [...histories.keys()].filter((other) => other === former || other.startsWith(`${former}:`));
    for (const old of inherited) {
      const past = histories.get(old)!.filter(([held]) => held === minor);
      if (past.length === 0) continue;
      const heir = current + old.slice(former.length);
      const words = past[0]![1].map((fact) => qualified(fact, old));
      histories.set(heir, [[minor, words], ...(histories.get(heir) ?? [])]);
      followRenames(histories, heir);
    }
  }
}

/** A `type` fact that means the same in another module. */
function qualified(fact: string, subject: string): string {
  return fact.replace(/^type=(\{?)(?=[A-Z])/, `type=$1${moduleOf(subject)}.`);
}

function definitionFrom(id: string, history: History, minors: number[]): Definition {
  const newest = history.at(-1)![1];
  const releases = spanOf(history, minors);
  const apiVersion = valueOf(newest, 'kind');
  return {
    id,
    properties: {},
    releases,
    rules: [],
    invariants: [],
    ...(newest.includes('atomic') && { atomic: true }),
    ...(apiVersion && { kind: kindFrom({ apiVersion, kind: nameOf(id), ...releases }, newest) }),
  };
}

function kindFrom(kind: Kind, facts: string[]): Kind {
  for (const event of ['introduced', 'deprecated', 'removed'] as const) {
    const release = valueOf(facts, event);
    if (release) kind[event] = minorOf(release);
  }
  const scope = valueOf(facts, 'scope');
  if (scope) kind.namespaced = scope === 'namespace';
  const plural = valueOf(facts, 'plural');
  if (plural) kind.plural = plural;
  if (facts.includes('status')) kind.hasStatus = true;
  const [apiVersion, replacement] = valueOf(facts, 'replacement')?.split(':') ?? [];
  if (apiVersion && replacement) kind.replacement = { apiVersion, kind: replacement };
  return kind;
}

function fieldFrom(owner: string, history: History, ownerHistory: History): Field {
  const newest = history.at(-1)![1];
  const settled = history.findLast(([minor]) => minor <= SETTLED)?.[1] ?? newest;
  const field: Field = {
    ...typeFrom(valueOf(newest, 'type')!, owner),
    presence: settled.includes('required') ? 'filled' : 'optional',
  };
  const minors = ownerHistory.map(([minor]) => minor);
  const releases = spanOf(history, minors);
  if (releases.since || releases.before) field.releases = releases;
  if (!newest.includes('pointer')) field.zeroIsUnset = true;
  const written = history.filter(([, facts]) => facts.includes('written'));
  if (written.length > 0) field.writtenIn = spanOf(written, minors);
  if (!field.releases && written.length === history.length) field.written = true;
  if (history.some(([, facts]) => facts.includes('null'))) field.writesNull = true;
  if (newest.includes('atomic') || newest.includes('granular')) field.atomic = newest.includes('atomic');
  const keys = valueOf(newest, 'keys')?.split(',') ?? (newest.includes('set') ? [] : undefined);
  if (keys) field.listKeys = keys;
  const patchKey = valueOf(newest, 'patch');
  if (patchKey !== undefined) field.patchKey = patchKey;
  if (newest.includes('retainKeys')) field.retainsKeys = true;
  if (newest.includes('replace')) field.patchReplaces = true;
  const gate = history.map(([, facts]) => valueOf(facts, 'gate')).findLast(Boolean);
  if (gate) field.gate = gate as GateName;
  addEnum(field.items ?? field, history);
  return field;
}

function addEnum(schema: Schema, history: History): void {
  const listings = history
    .map(([minor, facts]) => ({ minor, values: valuesOf(facts, 'enum').map(decodeURI).filter(Boolean) }))
    .filter(({ values }) => values.length > 0);
  if (listings.length === 0) return;
  schema.enum = [...new Set(listings.flatMap(({ values }) => values))].sort();
  listings.forEach(({ values }, i) => {
    const next = listings[i + 1];
    if (next && next.values.length > values.length) (schema.limits ??= []).push({ before: next.minor, oneOf: values });
  });
}

function typeFrom(type: string, owner: string): Schema {
  if (type.startsWith('{') && type.endsWith('}')) {
    return { type: 'object', additionalProperties: typeFrom(type.slice(1, -1), owner) };
  }
  if (type.includes('|')) return { anyOf: type.split('|').map((member) => typeFrom(member, owner)) };
  // A null among arbitrary JSON values is one of them.
  if (type === 'json[]') return { type: 'array', items: { nullable: true } };
  if (type.endsWith('[]')) return { type: 'array', items: typeFrom(type.slice(0, -2), owner) };
  return { ...(SCALARS.get(type) ?? { $ref: type.includes('.') ? type : `${moduleOf(owner)}.${type}` }) };
}

/** The ends of a history that differ from those of the releases that it lies within. */
function spanOf(history: History, within: number[]): Span {
  const [first, last] = [history[0]![0], history.at(-1)![0]];
  return { ...(first > within[0]! && { since: first }), ...(last < within.at(-1)! && { before: last + 1 }) };
}

function valuesOf(facts: string[], name: string): string[] {
  return facts.filter((fact) => fact.startsWith(`${name}=`)).map((fact) => fact.slice(name.length + 1));
}

const valueOf = (facts: string[], name: string): string | undefined => valuesOf(facts, name)[0];
