/** `allOf`, `anyOf`, `oneOf` and `not`. They pass over `null`, as on the server. */
import { toIssue } from '../../../core/findings.js';
import { either, printable } from '../../../core/wording.js';
import type { Schema } from '../../../model/members.js';
import { allOf, type Fault, fault, type ValueCheck } from './faults.js';

type Compile = (schema: Schema) => ValueCheck | undefined;

const LONGEST_REASONS = 400;

export function hasJunctors({ allOf, anyOf, oneOf, not }: Schema): boolean {
  return Boolean(allOf?.length || anyOf?.length || oneOf?.length || not);
}

export function junctors(schema: Schema, compile: Compile): ValueCheck | undefined {
  const { anyOf = [], oneOf = [], not } = schema;
  const check = allOf([
    ...(schema.allOf ?? []).map(compile),
    anyOf.length > 0 && atLeastOne(anyOf.map(compile)),
    oneOf.length > 0 && exactlyOne(oneOf, oneOf.map(compile)),
    not && none(not, compile(not)),
  ]);
  return check && ((value, minor) => (value === null ? undefined : check(value, minor)));
}

function atLeastOne(branches: (ValueCheck | undefined)[]): ValueCheck {
  return (value, minor) =>
    branches.some((branch) => !branch?.(value, minor)) ? undefined : fitsNone(branches, value, minor);
}

function exactlyOne(schemas: Schema[], branches: (ValueCheck | undefined)[]): ValueCheck {
  return (value, minor) => {
    const fitting = schemas.filter((_, i) => !branches[i]?.(value, minor));
    if (fitting.length < 2) return fitting.length === 0 ? fitsNone(branches, value, minor) : undefined;
    const fields = fitting.map(requiredBy);
    return fields.every(Boolean)
      ? fault('forbidden', `can have only one of ${either(fields)}`)
      : fault('invalid', `must fit exactly one of the forms that its schema offers, but fits ${fitting.length}`);
  };
}

function none(schema: Schema, check: ValueCheck | undefined): ValueCheck {
  const fields = Object.keys(schema).length === 1 && requiredBy(schema);
  const message = fields ? `cannot have ${fields}` : 'has a form that its schema rules out';
  return (value, minor) => (check?.(value, minor) ? undefined : fault('forbidden', message));
}

function requiredBy({ required = [] }: Schema): string {
  return printable(required.map((name) => `\`${name}\``).join(' with '), LONGEST_REASONS);
}

/** Gives the first fault under each branch. */
function fitsNone(branches: (ValueCheck | undefined)[], value: unknown, minor: number): Fault[] {
  const reasons = branches.map((branch) => {
    const { field, message } = toIssue(branch!(value, minor)![0]!);
    return `${field ? `\`${field}\`` : 'it'} ${message}`;
  });
  const listed = printable([...new Set(reasons)].join(', or '), LONGEST_REASONS);
  return fault('invalid', `fits none of the forms that its schema offers: ${listed}`);
}
