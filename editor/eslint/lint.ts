/** Judges the manifests of one file, and puts each issue on the property concerned. */
import type { Rule } from 'eslint';
import type { Node, ObjectExpression } from 'estree';
import type { Issue } from '../../validators/core/issue.js';
import { truePathOf } from '../../validators/core/secrets.js';
import { isUnknown } from '../../validators/core/unknown.js';
import type { Fields } from '../../validators/core/values.js';
import { judgePatch } from '../../validators/project/index.js';
import { type Manifest, manifestsAmong, membersOf } from './manifests.js';
import type { RuleOptions } from './options.js';
import { type Surroundings, surroundingsOf } from './settings.js';
import { suggestionsFor } from './suggestions.js';
import { Uses } from './uses.js';
import { Values } from './values.js';

export type Problems = Record<'refusals' | 'warnings', Rule.ReportDescriptor[]>;

export function lint(literals: ObjectExpression[], context: Rule.RuleContext, options: RuleOptions): Problems {
  const { sourceCode, filename, cwd } = context;
  const uses = new Uses(sourceCode);
  const values = new Values(sourceCode, uses);
  const manifests = manifestsAmong(literals, values, uses);
  const problems: Problems = { refusals: [], warnings: [] };
  if (manifests.length === 0) return problems;

  let surroundings: Surroundings;
  try {
    surroundings = surroundingsOf(filename, cwd, options);
  } catch (error) {
    const text = `The manifests of this file are not judged: ${(error as Error).message}`;
    return { ...problems, refusals: [{ loc: { line: 1, column: 0 }, messageId: 'text', data: { text } }] };
  }

  // A fault in a constant that several manifests share is reported once.
  const reported = new Set<string>();
  for (const manifest of manifests) {
    for (const [sort, issue] of issuesOf(manifest, surroundings, filename)) {
      const { writer, value, isExact } = placeOf(issue, manifest, values);
      // A program is full of unknown values, and its author knows where.
      if (issue.code === 'unchecked' && (!isExact || [value, ...membersOf([value])].some(isUnknown))) continue;
      const key = `${String(writer.range)} ${issue.code} ${issue.path.at(-1)} ${issue.message}`;
      if (reported.has(key)) continue;
      reported.add(key);
      problems[sort].push({
        node: headOf(writer),
        messageId: 'text',
        data: {
          text: issue.field ? `${issue.field}: ${issue.message}` : `The ${manifest.object.kind} ${issue.message}`,
        },
        suggest: isExact ? suggestionsFor(issue, writer, value, sourceCode) : [],
      });
    }
  }
  return problems;
}

function issuesOf(
  { object, role }: Manifest,
  { settings, kinds }: Surroundings,
  file: string,
): [keyof Problems, Issue][] {
  const { apiVersion, kind } = object;
  if ([kind, `${apiVersion}/${kind}`].some((name) => settings.ignoredKinds.has(name.toLowerCase()))) return [];
  const { validate } = kinds.definitionFor(apiVersion, kind);
  const result =
    role === 'part'
      ? judgePatch(object, (patch) => validate(patch, { ...settings, as: 'patch' }))
      : validate(object, { ...settings, as: 'input' });

  const sortOf = ({ code, field, suggestion }: Issue, usual: keyof Problems): keyof Problems | undefined => {
    if (settings.ignoredCodes.some((one) => one.code === code && one.covers(file, '.'))) return undefined;
    // A server may well have the CRD, so its absence here is no refusal.
    if (code === 'unknown-kind' && suggestion === undefined && apiVersion.includes('.'))
      return settings.ignoresUnknownKinds ? undefined : 'warnings';
    if (role === 'unnamed' && code === 'required' && /^metadata(?:\.name)?$/.test(field)) return undefined;
    // No cleaned value is handed on, so what that would lose does not matter.
    return role === 'part' && code === 'data-loss' ? undefined : usual;
  };
  const sorted = (issues: Issue[], usual: keyof Problems): [keyof Problems, Issue][] =>
    issues.flatMap((issue) => {
      const sort = sortOf(issue, usual);
      return sort ? [[sort, issue]] : [];
    });
  return [...sorted(result.ok ? [] : result.issues, 'refusals'), ...sorted(result.warnings, 'warnings')];
}

/** The property or the element at an issue's path, or the nearest one above it. */
function placeOf(
  issue: Issue,
  { literal, object }: Manifest,
  values: Values,
): { writer: Node; value: unknown; isExact: boolean } {
  let [writer, value]: [Node, unknown] = [literal, object];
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
