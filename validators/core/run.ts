import type { Cel } from './cel.js';
import { type Finding, type Particulars, type Stage, suggesting } from './findings.js';
import { conforms, type Format } from './format.js';
import type { GateName } from './gates.js';
import type { IssueCode, PathKey, WarningCode } from './issue.js';
import { keyOf, type Report, type Step, type Where } from './report.js';
import type { Target } from './target.js';
import { guarded, isDecided, isUnknown, UNDECIDED } from './unknown.js';
import { closest, didYouMean, either, show } from './wording.js';

/**
 * Checks a value and returns it cleaned: itself if it needs no change, a copy if it does, and `undefined` if it is
 * `null` or cannot be used. What is wrong goes to the run.
 */
export type Check = (this: Run, value: unknown) => unknown;

/**
 * - `validate`: the server's verdict.
 * - `guard`: only whether the value has the declared type.
 * - `convert`: cleans what it can, and keeps the fields that it does not know.
 */
export type Purpose = 'validate' | 'guard' | 'convert';

/** What becomes of a fault that decoding would let through. */
export type Leniency = 'refuse' | 'warn' | 'overlook';

/** Ends a run on a value that no server would take, or that would take forever to walk. */
export class TooLarge extends Error {
  override readonly name = 'TooLarge';
}

/** A tree of paths. */
type Places = Map<PathKey, Places>;

const MOST_FINDINGS = 100_000;
/** How many "did you mean" searches a run makes; each costs as much as its list of candidates. */
const MOST_SUGGESTIONS = 50;

/** The state of one validation. Checks get it as `this`, and rules see it as a `Report`. */
export class Run implements Report {
  readonly target: Target;
  readonly minor: number;
  readonly purpose: Purpose;
  /** Limits and rules are on. */
  judging: boolean;
  leniency: Leniency = 'refuse';
  /** Unknown fields are dropped with a warning. */
  tolerant = false;
  /** The status is written too, so it is kept and judged. */
  keepsStatus = false;
  /** In an update, the object that is replaced. */
  previous: unknown;
  /** In an update, whether a fault is one that the object had, and may keep. */
  stands: ((fault: Finding) => boolean) | undefined;
  secret = false;
  cel: (() => Cel) | undefined;

  /** The first `depth` steps lead to the value in hand. */
  readonly steps: Step[] = [];
  depth = 0;
  /** How many list items and map entries may be visited. It ends a walk through endlessly shared values. */
  budget = 2_000_000;
  #spent = 0;
  /** The length of the strings so far. */
  characters = 0;
  /** A bit for each group of rare fields that has been met. See generator/emit/marks.ts. */
  marks = 0;
  /** The list in hand, if its items have been checked already. */
  walked: unknown[] | undefined;

  readonly faults: Finding[] = [];
  readonly warnings: Finding[] = [];
  /** How many values have been dropped or filled in. */
  changes = 0;
  /** Fields that the server would drop. Rules must not see them, but the caller gets them back. */
  withheld: { steps: Step[]; value: unknown }[] | undefined;
  /** Overlooked items that hold a value outside its enum. Only leaving them out keeps the type true. */
  untyped: Step[][] | undefined;
  #overlooked: Set<string> | undefined;
  /** The feature gates that were asked for and are off. */
  closedGates: Set<GateName> | undefined;
  /** The fields that gates have dropped. */
  #dropped: Places | undefined;
  /** How often an unknown value has been met. From the first one on, rules are run through `apply`. */
  unknowns = 0;
  #isApplying = false;
  #suggestions = MOST_SUGGESTIONS;

  constructor(target: Target, purpose: Purpose = 'validate') {
    this.target = target;
    this.minor = target.minor;
    this.purpose = purpose;
    this.judging = purpose === 'validate';
  }

  /** A run at the same place that judges in the same way, and keeps what it finds to itself. */
  trial(target = this.target): Run {
    const { secret, budget, cel, keepsStatus, previous, depth } = this;
    return Object.assign(new Run(target), {
      secret,
      budget,
      cel,
      keepsStatus,
      previous,
      depth,
      steps: this.steps.slice(0, depth),
    });
  }

  enabled(gate: GateName): boolean {
    const isOn = this.target.enabled(gate);
    if (!isOn) (this.closedGates ??= new Set()).add(gate);
    return isOn;
  }

  get mayBeLarge(): boolean {
    return this.characters > 30_000 || this.#spent > 1000;
  }

  get wellFormed(): boolean {
    return this.faults.every(({ stage }) => stage === 'rule');
  }

  /** Notes that the value in hand is dropped, for the rules that ask. */
  drop(): undefined {
    let places: Places = (this.#dropped ??= new Map());
    for (const key of this.pathTo([]).map(keyOf)) places = places.get(key) ?? places.set(key, new Map()).get(key)!;
  }

  dropped(where: Where): boolean {
    if (!this.#dropped) return false;
    return !!this.pathTo(where).reduce<Places | undefined>((places, step) => places?.get(keyOf(step)), this.#dropped);
  }

  visit(step: Step, value: unknown, check: Check): unknown {
    this.steps[this.depth++] = step;
    const clean = check.call(this, value);
    this.depth--;
    return clean;
  }

  /** Runs a check with another leniency, without rules if their findings would be overlooked. */
  leniently(leniency: Leniency, check: Check, value: unknown): unknown {
    const { leniency: outer, judging } = this;
    if (outer !== 'overlook') this.leniency = leniency;
    this.judging &&= leniency !== 'overlook';
    const clean = check.call(this, value);
    this.leniency = outer;
    this.judging = judging;
    return clean;
  }

  /**
   * What a check would find wrong with a value. The run keeps nothing of it. A rule that asks is cut short if the value
   * passes only as far as it is known.
   */
  faultsOf(check: Check, value: unknown): Finding[] {
    const { faults, warnings, changes, unknowns } = this;
    const [knownFaults, knownWarnings] = [faults.length, warnings.length];
    const isComplete = isDecided(() => check.call(this, value)) && this.unknowns === unknowns;
    warnings.length = knownWarnings;
    this.changes = changes;
    if (!isComplete && this.#isApplying && faults.length === knownFaults) throw UNDECIDED;
    return faults.splice(knownFaults);
  }

  /** Whether the value in hand is unknown. If so, it is reported as unchecked, and the check is to leave it as it is. */
  meetsUnknown(value: unknown): boolean {
    if (!isUnknown(value) || this.purpose !== 'validate') return false;
    this.unknowns++;
    this.warn([], 'unchecked', `${value.cause}, so it is not checked`);
    return true;
  }

  /** Runs a rule on the value in hand, as far as it gets without reading an unknown value. */
  apply<T, C>(rule: (value: T, at: Run, context: C) => void, value: T, context?: C): void {
    if (this.unknowns === 0) rule(value, this, context as C);
    else this.#cutShortByUnknown(() => rule(guarded(value), this, context as C));
  }

  #cutShortByUnknown(step: () => void): void {
    const { depth, leniency, judging } = this;
    const wasApplying = this.#isApplying;
    this.#isApplying = true;
    if (!isDecided(step)) Object.assign(this, { depth, leniency, judging, unknowns: this.unknowns + 1 });
    this.#isApplying = wasApplying;
  }

  spend(items: number): void {
    this.#spent += items;
    if (this.#spent > this.budget) throw new TooLarge('is larger than any server accepts, or contains itself');
  }

  pathTo(where: Where): Step[] {
    const path = this.steps.slice(0, this.depth);
    if (Array.isArray(where)) path.push(...(where as Step[]));
    else path.push(where as Step);
    return path;
  }

  report(stage: Stage, where: Where, code: IssueCode, message: string, details?: Particulars): void {
    if (stage === 'decode' || this.leniency === 'refuse') {
      const fault = { steps: this.pathTo(where), code, message, stage, ...details };
      if (!this.stands?.(fault)) this.#fault(fault);
    } else if (this.leniency === 'warn') {
      this.warn(where, 'ignored', this.#unenforced(message));
    }
  }

  #add(findings: Finding[], finding: Finding): void {
    if (findings.length < MOST_FINDINGS) findings.push(finding);
    else if (findings === this.faults) throw new TooLarge(`has more than ${MOST_FINDINGS} issues`);
  }

  suggest(word: string, candidates: Iterable<string>): string | undefined {
    return this.#suggestions-- > 0 ? closest(word, candidates) : undefined;
  }

  /** ", not <value>" */
  not(value: unknown): string {
    return this.secret ? '' : `, not ${show(value)}`;
  }

  refuse(where: Where, code: IssueCode, message: string, details?: Particulars): undefined {
    this.report('rule', where, code, message, details);
  }

  warn(where: Where, code: WarningCode, message: string, details?: Particulars): void {
    this.#add(this.warnings, { steps: this.pathTo(where), code, message, stage: 'rule', ...details });
  }

  overlook(places: readonly Where[]): void {
    for (const where of places) (this.#overlooked ??= new Set()).add(JSON.stringify(this.pathTo(where)));
    for (const fault of this.faults.splice(0)) this.#fault(fault);
  }

  #fault(fault: Finding): void {
    const { steps, stage, code, message } = fault;
    const overlooked = stage === 'decode' ? undefined : this.#overlooked;
    const last = overlooked ? steps.findIndex((_, i) => overlooked.has(JSON.stringify(steps.slice(0, i + 1)))) : -1;
    if (last < 0) return this.#add(this.faults, fault);
    this.#add(this.warnings, { ...fault, code: 'ignored', message: this.#unenforced(message) });
    if (code === 'enum') (this.untyped ??= []).push(steps.slice(0, last + 1));
  }

  #unenforced(message: string): string {
    return `${message} (1.${this.minor} does not check it here)`;
  }

  invalid(where: Where, message: string): void {
    this.refuse(where, 'invalid', message);
  }

  forbidden(where: Where, message: string): void {
    this.refuse(where, 'forbidden', message);
  }

  required(where: Where, when?: string): void {
    this.refuse(where, 'required', when ? `is required ${when}` : 'is required');
  }

  duplicate(where: Where, value: unknown): void {
    this.refuse(where, 'duplicate', `repeats ${typeof value === 'object' ? 'an earlier item' : show(value)}`);
  }

  notFound(where: Where, noun: string, name: string, known: Iterable<string>): void {
    const suggestion = this.#suggestions > 0 ? this.suggest(name, known) : undefined;
    this.refuse(
      where,
      'not-found',
      `there is no ${noun} named ${show(name)}${didYouMean(suggestion)}`,
      suggesting(suggestion),
    );
  }

  badKey(where: Where, { expected }: Format, stage: Stage = 'rule'): void {
    this.report(stage, where, 'format', `the key must be ${expected}`, { expected, inKey: true });
  }

  format(where: Where, value: string, format: Format, stage: Stage = 'rule'): boolean {
    if (conforms(value, format)) return true;
    const { expected } = format;
    this.report(stage, where, 'format', `must be ${expected}${this.secret ? '' : `; got ${show(value)}`}`, {
      expected,
    });
    return false;
  }

  advise(where: Where, value: string, format: Format): void {
    if (!conforms(value, format)) this.warn(where, 'suspicious', `should be ${format.expected}${this.not(value)}`);
  }

  oneOf(where: Where, value: string, allowed: readonly string[], stage: Stage = 'rule'): boolean {
    if (allowed.includes(value)) return true;
    const [expected, suggestion] = [either(allowed, show), this.suggest(value, allowed)];
    const message = `must be ${expected}${this.not(value)}${didYouMean(suggestion)}`;
    this.report(stage, where, 'enum', message, { expected, allowed, ...suggesting(suggestion) });
    return false;
  }

  range(where: Where, value: number, min: number, max = Infinity, stage: Stage = 'rule'): boolean {
    if (value >= min && value <= max) return true;
    const expected =
      max === Infinity ? `at least ${min}` : min === -Infinity ? `at most ${max}` : `from ${min} to ${max}`;
    this.report(stage, where, 'range', `must be ${expected}${this.not(value)}`, { expected });
    return false;
  }

  in<T, C>(key: Step, value: T | undefined, rule: (value: T, at: Report, context: C) => void, context?: C): void {
    if (value === undefined) return;
    this.steps[this.depth++] = key;
    this.apply(rule, value, context);
    this.depth--;
  }

  each<T, C>(
    key: Step,
    items: readonly T[] | undefined,
    rule: (item: T, at: Report, context: C) => void,
    context?: C,
  ): void {
    if (items === undefined) return;
    this.steps[this.depth++] = key;
    if (this.unknowns === 0) for (let i = 0; i < items.length; i++) this.in(i, items[i], rule, context);
    else this.#eachKnown(items, rule, context as C);
    this.depth--;
  }

  #eachKnown<T, C>(items: readonly T[], rule: (item: T, at: Report, context: C) => void, context: C): void {
    this.apply((list) => list.forEach((item, i) => this.in(i, item, rule, context)), items);
  }
}
