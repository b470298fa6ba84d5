/** Kubernetes' dialect of JSONPath, as far as printer columns use it. */
import { isObject, own } from '../../validators/core/values.js';

const STEP =
  /(?<descends>\.(?=\.))|\.(?<name>(?:\\.|[^.[\s\\])*)|\[(?:'(?<quoted>[^']*)'|(?<index>-?\d+)|(?<from>-?\d*):(?<to>-?\d*)|\*|\?\((?<filter>.*?)\))\]/gy;
const COMPARISON = /^\s*@(?<path>[^=!<>]*?)\s*(?:(?<operator>[=!<>]=|[<>])\s*(?<literal>.*?))?\s*$/;

const HOLDS: Record<string, (a: string, b: string) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const membersOf = (value: unknown): unknown[] => (typeof value === 'object' && value ? Object.values(value) : []);
const descendantsOf = (value: unknown): unknown[] => [value, ...membersOf(value).flatMap(descendantsOf)];

/** The values at a path. A path that cannot be read has none. */
export function select(root: unknown, path: string): unknown[] {
  const steps = [...path.matchAll(STEP)];
  if (steps.map(([text]) => text).join('') !== path.trimEnd()) return [];
  return steps.reduce((values, { groups }) => values.flatMap((value) => follow(value, groups!)), [root]);
}

function follow(value: unknown, step: Record<string, string | undefined>): unknown[] {
  const { descends, name, quoted, index, from, to, filter } = step;
  if (descends) return descendantsOf(value);
  if (name === '') return [value];
  if (name === '*') return membersOf(value);
  const key = (name ?? quoted)?.replaceAll('\\', '');
  if (key !== undefined) return isObject(value) && own(value, key) !== undefined ? [value[key]] : [];
  const items: unknown[] = Array.isArray(value) ? value : [];
  if (index) return items.slice(Number(index), Number(index) + 1 || undefined);
  return filter ? items.filter((item) => passes(item, filter)) : items.slice(Number(from), to ? Number(to) : undefined);
}

function passes(item: unknown, filter: string): boolean {
  const { path, operator, literal = '' } = COMPARISON.exec(filter)?.groups ?? {};
  const [value] = path === undefined ? [] : select(item, path);
  if (value === undefined || !operator) return value !== undefined;
  const [, , text] = /^(["'])(.*)\1$/.exec(literal) ?? [];
  const wanted = text ?? (/^(?:true|false)$/.test(literal) ? literal === 'true' : Number(literal));
  return typeof value === typeof wanted && HOLDS[operator]!(value as string, wanted as string);
}
