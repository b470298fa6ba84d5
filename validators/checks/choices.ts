/** Which fields of an object go together. As data, one statement gives the check, the editor's schema and the strict type. */
import type { IssueCode } from '../core/issue.js';
import { holds, type When } from '../core/limits.js';
import type { Report, Rule } from '../core/report.js';
import type { Fields } from '../core/values.js';
import { either, show } from '../core/wording.js';

/** A field is set, is not set, or has one of some values, among which `null` stands for not being set. */
export type State = boolean | readonly (string | number | boolean | null)[];

/** An object fits a pattern when each of these fields is in its state. */
export type Pattern = Readonly<Record<string, State>>;

/** If an object fits one pattern, it must fit another, or have so many of some fields. */
export interface Choice extends When {
  readonly if?: Pattern;
  readonly unless?: Pattern;
  /** The path to the object of which the rest is asked, if that is there; or to a list, of whose items it is asked. */
  readonly in?: readonly string[];
  /** Of the objects that `in` leads to, only those that fit this are asked. */
  readonly only?: Pattern;
  readonly has?: Pattern;
  /** `count` of these are set. In a correction, `*` stands for all the optional fields. */
  readonly among?: readonly string[];
  readonly count?: 'atLeastOne' | 'atMostOne' | 'exactlyOne';
  /** An update can get away with it, so a patch is not held to it. */
  readonly onCreate?: true;
  /** In place of `required`, `forbidden`, or for a value `invalid`. */
  readonly code?: IssueCode;
  /** Ends the message. */
  readonly advice?: string;
  /** Too many of `among` are the object's fault, and not the later field's. */
  readonly blamesObject?: true;
  /** The named fields that are not set while they hold `""`, `0`, `false`, `[]` or `{}`. The build fills this in. */
  readonly zeroIsUnset?: readonly string[];
}

type Term = [name: string, state: State];
type Terms = [Term[], Term[], Term[], Term[]];

function isZero(value: unknown): boolean {
  if (typeof value !== 'object') return !value;
  if (Array.isArray(value)) return value.length === 0;
  for (const _ in value) return false;
  return true;
}

/** A live object may supply what a patch leaves out, so a patch is refused only for what it says itself. */
export function choiceRule(choice: Choice, isPatch?: boolean): Rule<Fields> {
  const { in: path = [], among = [], count, zeroIsUnset = [], advice } = choice;
  const termsOf = (pattern: Pattern = {}): Term[] => Object.entries(pattern);
  const [premises, excuses, filters, demands] = [choice.if, choice.unless, choice.only, choice.has].map(
    termsOf,
  ) as Terms;
  const members = new Set(among);

  const read = (object: Fields, name: string): unknown => {
    const value = object[name];
    return value === undefined || (zeroIsUnset.includes(name) && isZero(value)) ? null : value;
  };
  /** `undefined` where it cannot be told. */
  const fits = (object: Fields, term: Term): boolean | undefined => {
    const value = read(object, term[0]);
    const state = term[1];
    if (value === null && isPatch) return undefined;
    return typeof state === 'boolean' ? (value !== null) === state : state.includes(value as string);
  };
  const binds = (object: Fields): boolean => {
    for (const term of premises) if (!fits(object, term)) return false;
    for (const term of excuses) if (fits(object, term) === false) return true;
    return excuses.length === 0;
  };

  const refuse = (at: Report, name: string | undefined, code: IssueCode, message: string): void => {
    if (holds(choice, at)) at.refuse(name ?? [], choice.code ?? code, advice ? `${message}; ${advice}` : message);
  };
  const refuseField = (object: Fields, at: Report, [name, state]: Term, owner: Fields): void => {
    const value = read(object, name);
    const barred = excuses.find((term) => term[1] === false && !fits(owner, term));
    const given = [
      ...premises.filter(([key]) => !choice.unless?.[key]).map((term) => worded(term, owner)),
      ...filters.filter(([key]) => key !== name).map((term) => worded(term, object)),
      ...(barred ? [worded([barred[0], true])] : []),
    ].join(' and ');
    const spared = barred ? '' : excuses.map((term) => worded(term)).join(' and ');
    const when = (given && ` when ${given}`) + (spared && ` unless ${spared}`);
    if (state === true) refuse(at, name, 'required', `is required${when}`);
    else if (state === false) refuse(at, name, 'forbidden', `cannot be set${when}`);
    else if (value === null) refuse(at, name, 'required', `must be ${listed(state)}${when}`);
    else refuse(at, name, when ? 'invalid' : 'enum', `must be ${listed(state)}${when}, not ${show(value)}`);
  };
  const refuseCount = (object: Fields, at: Report): void => {
    const [first, ...others] = among.filter((name) => read(object, name) !== null);
    if (!first) refuse(at, undefined, 'required', `needs one of ${either(among.filter((name) => !at.dropped(name)))}`);
    for (const other of others) {
      if (choice.blamesObject) refuse(at, undefined, 'forbidden', `cannot have both ${first} and ${other}`);
      else refuse(at, other, 'forbidden', `cannot be set together with ${first}`);
    }
  };

  const judge = (object: Fields, at: Report, owner: Fields): void => {
    for (const term of filters) if (!fits(object, term)) return;
    for (const term of demands) if (fits(object, term) === false) refuseField(object, at, term, owner);
    if (!count) return;
    let set = 0;
    // A volume has thirty sources, so this walks the fields that are there.
    for (const name in object) if (members.has(name) && read(object, name) !== null) set++;
    if (set === 0 ? count !== 'atMostOne' && !isPatch : set > 1 && count !== 'atLeastOne') refuseCount(object, at);
  };
  const reach = path.reduceRight<typeof judge>(
    (inner, name) => (object, at, owner) => {
      const child = object[name] as Fields | Fields[] | undefined;
      if (Array.isArray(child)) at.each(name, child, inner, owner);
      else at.in(name, child, inner, owner);
    },
    judge,
  );
  return (object, at) => {
    if (binds(object)) reach(object, at, object);
  };
}

const listed = (values: Exclude<State, boolean>): string => either(values.filter((value) => value !== null));

/** Of several values, it names the one that `object` has. */
function worded([name, state]: Term, object?: Fields): string {
  if (typeof state === 'boolean') return `${name} is ${state ? 'set' : 'not set'}`;
  return `${name} is ${(object && ((object[name] as string | undefined) ?? (state.includes(null) && 'not set'))) || listed(state)}`;
}
