/** Finds the values that have CEL rules to meet, so that CEL is loaded only if there is one. */
import type { ValidationRule } from 'kubeshape/input/apiextensions/v1';
import type { Cel } from '../cel/index.js';
import type { Evaluation, RulesOf, Validations } from '../cel/validations.js';
import { entry, type Report, type Rule } from '../core/report.js';
import { isObject, own } from '../core/values.js';
import { anywhere, isMerged, itemsOf, orDefault, type Schema, valuesOf } from '../model/members.js';

/** The first releases that by default evaluate rules, and that know `optionalOldSelf`. */
const RULES = 25;
const OPTIONAL_OLD_SELF = 30;

const TEXT_OR_COMMENT = /\b[bB]?[rR]("""|'''|"|')[^]*?(?:\1|$)|("""|'''|"|')(?:\\[^]|\\$|[^\\])*?(?:\2|$)|\/\/.*/g;

/** A transition rule compares a value with the one that it replaces. */
function isTransition({ rule }: ValidationRule): boolean {
  return rule.includes('oldSelf') && /(?<![\w.?])oldSelf\b|[^.]\?oldSelf\b/.test(rule.replace(TEXT_OR_COMMENT, '""'));
}

function applicable(withOptionalOldSelf: boolean): RulesOf {
  return (schema) =>
    schema['x-kubernetes-validations']?.filter(
      (rule) => rule.rule.trim() && (!isTransition(rule) || (withOptionalOldSelf && rule.optionalOldSelf)),
    ) ?? [];
}

/** Holds the evaluation of an object once it has started. */
type Visit = (value: unknown, at: Report, started: { evaluation?: Evaluation }) => void;

/** In a patch, only a value that replaces the live one whole can be judged, and not against that one. */
export function celRules(root: Schema, partial: boolean, cel: () => Cel): Rule<unknown> | undefined {
  const older = visitor(root, partial, applicable(false), cel);
  const newer = partial ? older : visitor(root, partial, applicable(true), cel);
  if (!newer) return undefined;
  return (value, at) => {
    if (at.minor >= RULES) (at.minor >= OPTIONAL_OLD_SELF ? newer : older)?.(value, at, {});
  };
}

function visitor(schema: Schema | undefined, inPatch: boolean, rulesOf: RulesOf, cel: () => Cel): Visit | undefined {
  if (!schema || !anywhere(schema, (one) => rulesOf(one).length)) return undefined;
  const partial = inPatch && isMerged(schema);
  const isJudged = !partial && rulesOf(schema).length > 0;
  let visit: Visit | undefined;
  return (given, at, started) => {
    const value = orDefault(given, schema);
    if (value === null || value === undefined) return;
    visit ??= isJudged
      ? evaluator(cel(), schema, rulesOf)
      : members(schema, partial, (member) => visitor(member, partial, rulesOf, cel));
    visit(value, at, started);
  };
}

function evaluator(cel: Cel, schema: Schema, rulesOf: RulesOf): Visit {
  const validate: Validations = cel.validations(schema, rulesOf);
  return (value, at, started) => validate(value, at, (started.evaluation ??= cel.startEvaluation()));
}

function members(
  schema: Schema,
  partial: boolean,
  visitorOf: (member: Schema | undefined) => Visit | undefined,
): Visit {
  const visit = visitorOf(itemsOf(schema) ?? valuesOf(schema));
  const fields = Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const visitField = visitorOf(field);
    return visitField ? { key, visitField, fallback: partial ? undefined : field.default } : [];
  });
  return (owner, at, started) => {
    if (Array.isArray(owner)) {
      for (let i = 0; visit && i < owner.length; i++) at.in(i, owner[i], visit, started);
    } else if (isObject(owner)) {
      if (visit) for (const key in owner) at.in(entry(key), owner[key], visit, started);
      for (const { key, visitField, fallback } of fields) {
        const value = own(owner, key);
        at.in(key, value === undefined ? fallback : value, visitField, started);
      }
    }
  };
}
