/** Which declarations an expression may use, and what to say when none fits a call. */
import { closest, either, show } from '../core/wording.js';
import { type Declaration, declarations } from './declarations.js';
import type { Environment } from './environments.js';
import { refuse } from './errors.js';
import { MACROS, macroForm } from './syntax.js';
import { Inference, newVariable, printType, type Type } from './types.js';

function firstRelease({ since = 0, sooner }: Declaration, { dialect }: Environment): number {
  return (dialect && sooner?.[dialect]) ?? since;
}

export function isAllowed(declaration: Declaration, environment: Environment): boolean {
  const [{ gate }, { server }] = [declaration, environment];
  return server.minor >= firstRelease(declaration, environment) && (!gate || server.enabled(gate));
}

/** The types of the result and the operands, with a new variable for each capital letter. */
export function instantiate({ result, operands }: Declaration): Type[] {
  const variables: Record<string, Type> = {};
  const fresh = (type: Type): Type => {
    if (type.name.length === 1) return (variables[type.name] ??= newVariable());
    return type.params.length > 0 ? { ...type, params: type.params.map(fresh) } : type;
  };
  return [result, ...operands].map(fresh);
}

export function refuseTooNew(what: string, since: number, place: { start: number }): never {
  return refuse(`${what} can be used in a new expression only from Kubernetes 1.${since}`, place);
}

const plain = (name: string): string => name.replace(/^[.@]|_/g, '');

/** `string.charAt(int)`, `size(list<int>)` or `int + string`. */
function written(name: string, types: readonly Type[]): string {
  const words = types.map(printType);
  if (name.startsWith('.')) return `${words[0]}${name}(${words.slice(1).join(', ')})`;
  if (name === '@in') return words.join(' in ');
  if (!name.includes('_')) return `${name}(${words.join(', ')})`;
  const spaced = name.startsWith('_') && !name.includes('[') ? name.replace(/[^_]+/g, ' $& ') : name;
  return spaced.replace(/_/g, () => words.shift()!);
}

export function refuseCall(name: string, types: Type[], environment: Environment, place: { start: number }): never {
  const exists = (one: Declaration): boolean => firstRelease(one, environment) < Infinity;
  const declared = declarations().get(name)?.filter(exists) ?? [];
  if (declared.length === 0) return refuseName(name, environment, place);
  const call = `\`${written(name, types)}\``;
  const fitting = declared.find((one) => new Inference().fit(types, instantiate(one).slice(1)));
  if (fitting) {
    const since = firstRelease(fitting, environment);
    return environment.server.minor < since ? refuseTooNew(call, since, place) : refuse(`${call} is turned off`, place);
  }
  const allowed = declared.filter((one) => isAllowed(one, environment));
  const isFunction = /^\.?[a-z]/.test(name) && allowed.length > 0;
  const choices = isFunction ? `; there is ${either(allowed, (one) => written(name, one.operands))}` : '';
  return refuse(`${call} is not defined${choices}`, place);
}

function refuseName(name: string, environment: Environment, place: { start: number }): never {
  const isMethod = name.startsWith('.');
  const bare = isMethod ? name.slice(1) : name;
  if (isMethod && Object.hasOwn(MACROS, bare)) {
    refuse(`\`${bare}\` takes ${macroForm(bare, 2) ? 'a variable' : 'two variables'} and then an expression`, place);
  }
  if (name === 'has') refuse('`has` takes one field, as in has(self.name)', place);
  const names = [...declarations()].flatMap(([key, all]) =>
    all.some((one) => isAllowed(one, environment)) ? key : [],
  );
  const methods = [...names.filter((one) => one.startsWith('.')).map(plain), ...Object.keys(MACROS)];
  const functions = ['has', ...names.filter((one) => /^[a-z]/.test(one))];
  const [own, other] = isMethod ? [methods, functions] : [functions, methods];
  const form = other.includes(bare) ? `; it is written ${isMethod ? `${bare}(value)` : `value.${bare}()`}` : '';
  const meant = /^(?:len|length|count)$/.test(bare) ? 'size' : closest(bare, own);
  return refuse(
    `there is no ${isMethod ? 'method' : 'function'} ${show(bare)}${form}`,
    place,
    form ? undefined : meant,
  );
}
