/** What the columns of `kubectl get` are made of. */
import type { LabelSelector, ObjectMeta } from 'kubeshape/output/meta/v1';

export type Cell = string | number | boolean | null;

export interface Column<T> {
  cell: (object: T) => Cell;
  type: string;
  format?: string | undefined;
  description?: string | undefined;
  /** Above 0, only `-o wide` shows it. */
  priority?: number | undefined;
}

/** By their headings, in order. A plain function is a column of text. */
export type Columns<T> = Record<string, Column<T> | Column<T>['cell']>;

type Named = { metadata: ObjectMeta };

export const NONE = '<none>';
export const UNSET = '<unset>';

export const integer = <T>(cell: (object: T) => number | undefined): Column<T> => ({
  type: 'integer',
  cell: (object) => cell(object) ?? 0,
});
export const flag = <T>(cell: (object: T) => boolean | undefined): Column<T> => ({
  type: 'boolean',
  cell: (object) => cell(object) ?? false,
});
export const wide = <T>(cell: Column<T>['cell']): Column<T> => ({ type: 'string', cell, priority: 1 });

export const Name: Column<Named> = { type: 'string', format: 'name', cell: ({ metadata }) => metadata.name ?? '' };
export const Age = ({ metadata }: Named): string => since(metadata.creationTimestamp);

export const since = (time: string | null | undefined): string =>
  time ? duration(Date.now() - Date.parse(time)) : '<unknown>';

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 365 * 86_400 };
type Unit = keyof typeof SECONDS;

/** Below so many of a unit, a duration is given in these units. */
const SCALES: [number, Unit, Unit, Unit?][] = [
  [2, 'm', 's'],
  [10, 'm', 'm', 's'],
  [3, 'h', 'm'],
  [8, 'h', 'h', 'm'],
  [2, 'd', 'h'],
  [8, 'd', 'd', 'h'],
  [2, 'y', 'd'],
  [8, 'y', 'y', 'd'],
  [Infinity, 'y', 'y'],
];

/** As kubectl shows an age: `45s`, `5m30s`, `3d`. */
export function duration(milliseconds: number): string {
  if (!(milliseconds > -2000)) return '<invalid>';
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [, , large, small] = SCALES.find(([count, unit]) => seconds < count * SECONDS[unit])!;
  const rest = small ? Math.floor((seconds % SECONDS[large]) / SECONDS[small]) : 0;
  return `${Math.floor(seconds / SECONDS[large])}${large}${rest ? `${rest}${small}` : ''}`;
}

export function labels(map: Record<string, string> | null | undefined): string {
  return selector({ matchLabels: map ?? {} });
}

export function selector(given: LabelSelector | null | undefined): string {
  const equalities = Object.entries(given?.matchLabels ?? {}).map(([key, value]) => [key, `${key}=${value}`] as const);
  const expressions = (given?.matchExpressions ?? []).map(({ key, operator, values }) => {
    const test = values ? ` ${operator.toLowerCase()} (${values.toSorted().join()})` : '';
    return [key, `${operator === 'DoesNotExist' ? '!' : ''}${key}${test}`] as const;
  });
  const sorted = [...equalities, ...expressions].sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  return sorted.map(([, text]) => text).join() || NONE;
}

/** The first three items, and how many more there are. */
export function firstFew(items: string[], empty: string): string {
  return (items.slice(0, 3).join() || empty) + (items.length > 3 ? ` + ${items.length - 3} more...` : '');
}

export const count = (...maps: (object | null | undefined)[]): number =>
  maps.reduce((sum: number, map) => sum + Object.keys(map ?? {}).length, 0);

type Conditions = {
  status?: { conditions?: readonly { type: string; status?: string | undefined }[] | null | undefined };
};

export const conditionOf = ({ status }: Conditions, type: string): string | undefined =>
  status?.conditions?.find((condition) => condition.type === type)?.status;
