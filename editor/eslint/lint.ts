/** Judges the manifests of one file, and puts each issue on the property concerned. */
import type { Rule } from 'eslint';
import type { MemberExpression, Node, ObjectExpression } from 'estree';
import { faultsOf } from './faults.js';
import { judge, type Sort } from './judge.js';
import { manifestsAmong } from './manifests.js';
import type { RuleOptions } from './options.js';
import { type Surroundings, surroundingsOf } from './settings.js';
import { suggestionsFor } from './suggestions.js';
import { Uses } from './uses.js';
import { Values } from './values.js';

export type Problems = Record<Sort, Rule.ReportDescriptor[]>;

/** The nodes of a file that the rules have gathered. */
export interface Gathered {
  literals: ObjectExpression[];
  /** Of the form `x.metadata` or `x.spec`. */
  accesses: MemberExpression[];
}

export function lint({ literals, accesses }: Gathered, context: Rule.RuleContext, options: RuleOptions): Problems {
  const { sourceCode, filename, cwd } = context;
  const uses = new Uses(sourceCode, accesses);
  const valuesWith = (taken: Node[]): Values => new Values(sourceCode, uses, taken);
  const manifests = manifestsAmong(literals, valuesWith([]), uses);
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
    const faults = faultsOf(manifest, valuesWith, (one) => judge(one, surroundings, filename));
    for (const { sort, issue, writer, value, isExact } of faults) {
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

/** A part that spans lines is marked at its start, so that an editor does not underline all of it. */
function headOf(writer: Node): Node {
  if (writer.loc!.start.line === writer.loc!.end.line) return writer;
  if (writer.type === 'Property') return writer.key;
  return writer.type === 'ObjectExpression' && writer.properties[0] ? headOf(writer.properties[0]) : writer;
}
