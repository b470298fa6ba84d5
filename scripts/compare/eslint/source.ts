/** Writes an object as a program would have it: split over constants and spreads, with parts left to run time. */
import { isObject } from '../../../validators/core/values.js';
import type { Random } from '../random.js';

const SPLIT = 0.12;

/** A module that exports the object. Each part of it is made unknown with the probability `hidden`. */
export function sourceOf(object: Record<string, unknown>, random: Random, hidden = 0): string {
  const lines = ["import { given } from './given.js';"];
  function named(code: string): string {
    lines.push(`const part${lines.length} = ${code};`);
    return `part${lines.length - 1}`;
  }

  /** A run of the members goes into a constant or is left to run time, and is spread in. */
  function literal(members: string[], wrap: (inner: string) => string): string {
    const start = random.below(members.length + 1);
    const count = random.below(members.length - start + 1);
    if (random.chance(hidden)) members.splice(start, count, '...given.more');
    else if (random.chance(SPLIT))
      members.splice(start, count, `...${named(wrap(members.slice(start, start + count).join(', ')))}`);
    return wrap(members.join(', '));
  }

  const fieldsOf = (fields: object): string[] =>
    Object.entries(fields).map(([key, value]) => `${JSON.stringify(key)}: ${codeOf(value)}`);

  function codeOf(value: unknown): string {
    if (random.chance(hidden))
      return random.pick(['given.value', 'given.make()', '(given.isOn ? given.a : undefined)']);
    const code = Array.isArray(value)
      ? literal(value.map(codeOf), (inner) => `[${inner}]`)
      : isObject(value)
        ? literal(fieldsOf(value), (inner) => `{ ${inner} }`)
        : JSON.stringify(value);
    return random.chance(SPLIT) ? named(code) : code;
  }

  const { apiVersion, kind, ...rest } = object;
  const typeMeta = JSON.stringify({ apiVersion, kind }).slice(1, -1);
  const head = random.chance(SPLIT) ? `...${named(`{ ${typeMeta} }`)}` : typeMeta;
  const body = [
    head,
    literal(fieldsOf(rest), (inner) => `{ ${inner} }`)
      .slice(1, -1)
      .trim(),
  ].filter(Boolean);
  return [...lines, `export const manifest = { ${body.join(', ')} };`].join('\n');
}
