/** Judges the manifests of one file, and puts each issue on the property concerned. */
import type { Rule } from 'eslint';
import type { MemberExpression, Node, ObjectExpression } from 'estree';
import type { Issue } from '../../validators/core/issue.js';
import { truePathOf } from '../../validators/core/secrets.js';
import { isUnknown } from '../../validators/core/unknown.js';
import type { Fields } from '../../validators/core/values.js';
import { judgePatch } from '../../validators/project/index.js';
import { type Manifest, manifestsAmong, membersOf, onlyNamesKind } from './manifests.js';
import type { RuleOptions } from './options.js';
import { type Surroundings, surroundingsOf } from './settings.js';
import { suggestionsFor } from './suggestions.js';
import { Uses } from './uses.js';
import { Values } from './values.js';

export type Problems = Record<'refusals' | 'warnings', Rule.ReportDescriptor[]>;

/** The nodes of a file that the rules have gathered. */
export interface Gathered {
  literals: ObjectExpression[];
  /** Of the form `x.metadata` or `x.spec`. */
  accesses: MemberExpression[];
}

/** An issue, and where in the source its value is written. */
interface Placed {
  sort: keyof Problems;
  issue: Issue;
  /** The property or the element at the issue's path, or else the nearest one above it. */
  writer: Node;
  value: unknown;
  isExact: boolean;
}

export function lint({ literals, accesses }: Gathered, context: Rule.RuleContext, options: RuleOptions): Problems {
  const { sourceCode, filename, cwd } = context;
  const uses = new Uses(sourceCode, accesses);
  const manifests = manifestsAmong(literals, new Values(sourceCode, uses), uses);
  const problems: Problems = { refusals: [], warnings: [] };
  if (manifests.length === 0) return problems;

  let surroundings: Surroundings;
  try {
    surroundings = surroundingsOf(filename, cwd, options);
  } catch (error) {
    const text = `The manifests of this file are not judged: ${(error as Error).message}`;
    return { ...problems, refusals: [{ loc: { line: 1, column: 0 }, messageId: 'text', data: { text } }] };
  }

  /**
   * Judges a manifest with all that is conditional unknown, and then with each branch taken in turn. Conditions may
   * depend on each other, so a branch answers only for the value that it gives.
   */
  function* faultsOf(manifest: Manifest, taken: Node[], tried: Set<Node>): Generator<Placed> {
    const values = new Values(sourceCode, uses, taken);
    const object = values.of(manifest.literal) as Manifest['object'];
    if (object.kind !== manifest.object.kind) return;
    const branch = taken.at(-1);
    for (const [sort, issue] of issuesOf({ ...manifest, object }, surroundings, filename)) {
      const placed = { sort, issue, ...placeOf(issue, manifest.literal, values) };
      if (isWorthReporting(placed) && (!branch || isGivenBy(branch, placed, values))) yield placed;
    }
    const untried = values.branches.filter((one) => !tried.has(one));
    for (const one of untried) tried.add(one);
    for (const one of untried) yield* faultsOf(manifest, [...taken, one], tried);
  }

  // A fault in a constant that several manifests share is reported once.
  const reported = new Set<string>();
  for (const manifest of manifests) {
    for (const { sort, issue, writer, value, isExact } of faultsOf(manifest, [], new Set())) {
      const key = `${String(writer.range)} ${issue.code} ${issue.path.at(-1)} ${issue.message}`;
      if (reported.has(key)) continue;
      reported.add(key);
      problems[sort].push({
        node: headOf(writer),
        messageId: 'text',
        data: { text: `${issue.field || manifest.object.kind}: ${issue.message}` },
        suggest: isExact ? suggestionsFor(issue, writer, value, sourceCode) : [],
      });
    }
  }
  return problems;
}

function isWorthReporting({ issue: { code }, value, isExact }: Placed): boolean {
  // A field that is only assigned later may be meant for another kind that takes the same way.
  if (code === 'unknown-field') return isExact;
  // A program is full of unknown values, and its author knows where.
  return code !== 'unchecked' || (isExact && ![value, ...membersOf([value])].some(isUnknown));
}

/** An empty value, as in `name ?? ''`, is mostly there to please the compiler, so nothing is laid to it. */
function isGivenBy(branch: Node, { writer, value }: Placed, values: Values): boolean {
  const given = values.of(branch);
  if (!given || (typeof given === 'object' && Object.keys(given).length === 0)) return false;
  return value === given || [given, ...membersOf([given])].some((one) => values.writersOf(one).includes(writer));
}

function issuesOf(manifest: Manifest, { settings, kinds }: Surroundings, file: string): [keyof Problems, Issue][] {
  const { object, role } = manifest;
  const { apiVersion, kind } = object;
  if ([kind, `${apiVersion}/${kind}`].some((name) => settings.ignoredKinds.has(name.toLowerCase()))) return [];
  const { validate } = kinds.definitionFor(apiVersion, kind);
  const result =
    role === 'part'
      ? judgePatch(object, (patch) => validate(patch, { ...settings, as: 'patch' }))
      : validate(object, { ...settings, as: 'input' });
  const refusals = result.ok ? [] : result.issues;
  if (onlyNamesKind(manifest, refusals)) return [];

  const sortOf = ({ code, field, suggestion }: Issue, usual: keyof Problems): keyof Problems | undefined => {
    if (settings.ignoredCodes.some((one) => one.code === code && one.covers(file, '.'))) return undefined;
    // A server may well have the CRD, so its absence here is no refusal.
    if (code === 'unknown-kind' && suggestion === undefined && apiVersion.includes('.'))
      return settings.ignoresUnknownKinds ? undefined : 'warnings';
    if (role === 'unnamed' && code === 'required' && /^metadata(?:\.name)?$/.test(field)) return undefined;
    // No cleaned value is handed on, so what that would lose does not matter. Nor is it known which subresource is meant.
    return role === 'part' && (code === 'data-loss' || code === 'ignored') ? undefined : usual;
  };
  const sorted = (issues: Issue[], usual: keyof Problems): [keyof Problems, Issue][] =>
    issues.flatMap((issue) => {
      const sort = sortOf(issue, usual);
      return sort ? [[sort, issue]] : [];
    });
  return [...sorted(refusals, 'refusals'), ...sorted(result.warnings, 'warnings')];
}

function placeOf(issue: Issue, literal: Node, values: Values): Omit<Placed, 'sort' | 'issue'> {
  let [writer, value] = [literal, values.of(literal)];
  for (const key of truePathOf(issue)) {
    const inner = values.writerOf(value, key);
    if (!inner) return { writer, value, isExact: false };
    [writer, value] = [inner, (value as Fields)[key]];
  }
  return { writer, value, isExact: true };
}

/** A part that spans lines is marked at its start, so that an editor does not underline all of it. */
function headOf(writer: Node): Node {
  if (writer.loc!.start.line === writer.loc!.end.line) return writer;
  if (writer.type === 'Property') return writer.key;
  return writer.type === 'ObjectExpression' && writer.properties[0] ? headOf(writer.properties[0]) : writer;
}
