/** Values for a field: those that a manifest might have, and those at or beyond the edge of what is allowed. */

import { conforms } from '../../validators/core/format.js';
import { covers } from '../../validators/core/limits.js';
import { type Fields, isObject } from '../../validators/core/values.js';
import { definitionOf, type Field, type Model, type Schema } from '../../validators/model/schema.js';
import type { Random } from './random.js';

const PLAIN = ['web', 'data-1', 'a', 'example.com', 'example.com/thing', '/data', '10.1.2.3', '10.1.0.0/16', '25%'];
const words = (text: string): string[] => text.trim().split(/\s+/);

const ODD = ['', ' ', 'a b', ' a', 'a ', 'a\nb'].concat(
  words(`
    A Web a_b -a a- .a a. a..b a--b 1 0 1a 8080 -1 é
    . .. ../a a/../b ..a / /a/ a/b a/b/c // /a//b /a/./b a:b a=b a%b a,b $(A)
    * *.example.com a.*.com Example.com/a example.com/ kubernetes.io/a x.k8s.io/a system:a system-a
    0.0.0.0 127.0.0.1 169.254.1.1 224.0.0.1 010.1.2.3 1.2.3 256.1.1.1 ::1 2001:db8::1 ::ffff:1.2.3.4
    2001:DB8:0::1 fe80::1 10.1.2.3/16 10.0.0.0/33 2001:db8::/64 None true default v1 apps/v1 a.b.c
    0% 100% 101% -5% 1.5% http://example.com https://example.com/a https://u@example.com/?q#f 1h [ {}
  `),
);
const LENGTHS = [15, 16, 32, 33, 52, 53, 63, 64, 65, 128, 129, 253, 254, 256, 257, 317, 1025, 4097];
const NUMBERS = [
  0, 1, 2, -1, 5, 10, 30, 31, 99, 100, 101, 511, 512, 599, 600, 1000, 1001, 3601, 10_001, 65_535, 65_536,
];
const HUGE = [86_401, 100_001, 1e9, 1e9 + 1, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 32 + 1, 2 ** 53];
const QUANTITIES = [0, 1, -1, 0.5, ...words('0 1 100m 1500m 1n 2Mi 3Mi 1Gi 64Gi -1Gi 1e3 1.5 8Ei')];
const BAD_QUANTITIES = ['', '1gi', '1 Gi', '1GB', 'Gi', '1K', '1e', '1.2.3', '+', '.', ' 1 ', '1e1.5', '0x10', '1Ki1'];
const TIMES = ['2025-01-31T08:00:00Z', '2025-01-31T08:00:00.123456Z', '2025-01-31T08:00:00.123+02:00'];
const BAD_TIMES = [
  '',
  ...words('2025-01-31 2025-02-30T08:00:00Z 2025-01-31T08:00:00 2025-01-31t08:00:00z 2025-01-31T8:00:00Z'),
];
const BASE64 = ['aGk=', '', 'aGk', 'aG\nk=', 'a-_b', 'aGk==', '====', [104, 105]];
const WRONG_TYPES = [null, 'text', 7, 1.5, true, [], {}, ['a'], { a: 'b' }];
const DEEPEST = 6;

export class Values {
  readonly #model: Model;
  readonly #minor: number;
  readonly #random: Random;
  /** The values that valid objects have, by definition or by field. */
  readonly #seen = new Map<string, unknown[]>();

  constructor(model: Model, minor: number, random: Random) {
    this.#model = model;
    this.#minor = minor;
    this.#random = random;
  }

  /** The fields of a definition in this release. */
  fieldsOf(id: string): [string, Field][] {
    const { properties, kind } = definitionOf(this.#model, id);
    return Object.entries(properties).filter(
      ([name, { releases }]) =>
        covers(releases ?? {}, this.#minor) && !(kind && (name === 'kind' || name === 'apiVersion')),
    );
  }

  learn(value: unknown, schema: Schema, place: string): void {
    const key = keyOf(schema, place);
    if (!this.#seen.get(key)?.push(value)) this.#seen.set(key, [value]);
    if (schema.items && Array.isArray(value)) for (const item of value) this.learn(item, schema.items, `${place}[]`);
    if (!schema.$ref || !isObject(value)) return;
    for (const [name, field] of this.fieldsOf(schema.$ref)) {
      if (value[name] != null) this.learn(value[name], field, placeOf(schema.$ref, name));
    }
  }

  /** A value that the server is likely to accept. */
  plausible(schema: Schema, place: string, depth = 0): unknown {
    const random = this.#random;
    const seen = this.#seen.get(keyOf(schema, place));
    if (seen && random.chance(0.85)) return structuredClone(random.pick(seen));
    const { $ref, type, format, items, additionalProperties: values, anyOf } = schema;
    if (schema.enum) return random.pick(schema.enum);
    if (anyOf) return this.plausible(random.pick(anyOf), place, depth + 1);
    if (items) return depth > DEEPEST ? [] : [this.plausible(items, `${place}[]`, depth + 1)];
    if (values)
      return { [random.pick(['cpu', 'app', 'example.com/key'])]: this.plausible(values, `${place}{}`, depth + 1) };
    if ($ref) {
      const fields = this.fieldsOf($ref);
      const wanted = fields.filter(
        ([, { presence }]) => presence !== 'optional' || random.chance(depth < 2 ? 1 / fields.length : 0),
      );
      return Object.fromEntries(
        wanted.map(([name, field]) => [name, this.plausible(field, placeOf($ref, name), depth + 1)]),
      );
    }
    if (format === 'quantity') return random.pick(['1', '100m', '1Gi']);
    if (format === 'byte') return BASE64[0];
    if (format?.endsWith('time')) return TIMES[1];
    if (type === 'boolean') return random.chance(0.6);
    if (type !== 'string') return type || format ? random.pick([1, 2, 80]) : { any: ['thing', 1] };
    const fitting = PLAIN.filter(
      (text) => schema.limits?.every(({ format }) => !format || conforms(text, format)) ?? true,
    );
    return fitting.length > 0 && random.chance(0.3) ? random.pick(fitting) : (fitting[0] ?? 'web');
  }

  /** A value at or beyond the edge. `current` is what the field holds now. */
  odd(schema: Schema, place: string, current: unknown): unknown {
    const random = this.#random;
    const { $ref, type, format, items, additionalProperties: values } = schema;
    if (random.chance(0.05)) return structuredClone(random.pick(WRONG_TYPES));
    const base = current ?? this.plausible(schema, place);
    if (items) return this.#oddList(Array.isArray(base) ? base : [], items, place);
    if (values) return this.#oddMap(isObject(base) ? base : {}, values, place);
    if ($ref) return random.chance(0.7) ? {} : { ...(base as Fields), ...(this.#minor >= 25 && { bogus: 1 }) };
    if (format === 'quantity') return random.pick(random.chance(0.8) ? QUANTITIES : BAD_QUANTITIES);
    if (format === 'byte') return random.pick(BASE64);
    if (format?.endsWith('time')) return random.pick([...TIMES, ...BAD_TIMES]);
    if (type === 'boolean') return base !== true;
    if (type === 'string' || (type === undefined && random.chance(0.5))) return this.#oddString(base, schema);
    const edges = boundsOf(schema, ['min', 'max', 'minimum', 'maximum']).concat(typeof base === 'number' ? base : []);
    if (edges.length > 0 && random.chance(0.3)) return random.pick(edges) + random.below(3) - 1;
    return random.pick(random.chance(0.8) ? NUMBERS : HUGE);
  }

  #oddString(base: unknown, schema: Schema): string {
    const random = this.#random;
    const text = typeof base === 'string' ? base : 'web';
    const roll = random.next();
    if (roll < 0.12) return '';
    if (roll < 0.6) return random.pick(random.chance(0.15) ? PLAIN : ODD);
    if (roll < 0.75) {
      const stated = boundsOf(schema, ['maxLength']).map((length) => length + random.below(2));
      return text.padEnd(random.pick(stated.length > 0 && random.chance(0.5) ? stated : LENGTHS), 'a');
    }
    const cut = random.below(text.length + 1);
    const splice = (insert: string, remove: number): string => text.slice(0, cut) + insert + text.slice(cut + remove);
    return random.pick([
      text.toUpperCase(),
      text.toLowerCase(),
      splice('', 1),
      splice(random.pick(ODD), random.below(2)),
    ]);
  }

  #oddList(list: unknown[], item: Schema, place: string): unknown[] {
    const random = this.#random;
    const fresh = (): unknown => this.plausible(item, `${place}[]`);
    const first = list[0] ?? fresh();
    const roll = random.next();
    if (roll < 0.2) return [];
    if (roll < 0.45) return [...list, structuredClone(first)];
    if (roll < 0.65) return [...list, fresh()];
    if (roll < 0.9) return [...list, random.chance(0.2) ? null : this.odd(item, `${place}[]`, undefined)];
    const count = JSON.stringify(first).length > 400 ? 4 : random.pick([4, 9, 17, 21, 33, 65, 101, 129, 257, 1001]);
    return Array.from({ length: count }, (_, i) => numbered(first, i));
  }

  #oddMap(map: Fields, value: Schema, place: string): Fields {
    const random = this.#random;
    const [key = 'app', known] = random.pick([...Object.entries(map), []]);
    const roll = random.next();
    if (roll < 0.1) return {};
    if (roll < 0.5) return { ...map, [this.#oddString(key, {})]: known ?? this.plausible(value, `${place}{}`) };
    if (roll < 0.6) return Object.fromEntries(Object.entries(map).filter(([other]) => other !== key));
    if (roll < 0.7) return { ...(this.plausible({ additionalProperties: value }, place) as Fields), ...map };
    return { ...map, [key]: roll < 0.75 ? null : this.odd(value, `${place}{}`, known) };
  }
}

/** The versions of a group share what is learnt. */
export const placeOf = (id: string, field: string): string => `${id.slice(id.lastIndexOf('.'))}.${field}`;

const keyOf = (schema: Schema, place: string): string => schema.$ref ?? place;

function boundsOf({ limits = [], keywords = {} }: Schema, names: string[]): number[] {
  const stated = [...limits, keywords].flatMap((bounds) => Object.entries(bounds));
  return stated.flatMap(([name, bound]) => (names.includes(name) && typeof bound === 'number' ? bound : []));
}

/** A copy of a list item that differs from its neighbours in its name. */
function numbered(item: unknown, i: number): unknown {
  if (typeof item === 'string') return `${item}${i}`;
  return isObject(item) && typeof item['name'] === 'string' ? { ...item, name: `${item['name']}${i}` } : item;
}
