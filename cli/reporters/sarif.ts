/** SARIF 2.1.0, as code scanning services take it. */
import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { IssueCode } from '../../validators/core/issue.js';
import { MEANINGS } from '../../validators/project/index.js';
import { arrayWriter } from './json.js';
import { findingsOf, type Reporter, type Settings, sentenceOf } from './reporter.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** Relative to the working folder where it can be, since that is how a service finds a file in its repository. */
function uriOf(file: string): string {
  const path = relative('', file);
  if (isAbsolute(path) || path.startsWith(`..${sep}`)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join('/');
}

/** GitHub takes no rule that lacks one of these texts. */
function ruleOf(id: IssueCode): object {
  const [meaning, remedy] = MEANINGS[id];
  return {
    id,
    shortDescription: { text: meaning },
    fullDescription: { text: `${meaning} ${remedy}` },
    help: { text: remedy },
  };
}

export function sarifReporter(settings: Settings): Reporter {
  const { write } = settings;
  const codes = new Set<IssueCode>();
  write(`{"$schema":"${SCHEMA}","version":"2.1.0","runs":[{"columnKind":"utf16CodeUnits","results":[`);
  const append = arrayWriter(write);
  return {
    add(verdict) {
      const { apply, template } = verdict;
      for (const [level, issue] of findingsOf(verdict, settings)) {
        codes.add(issue.code);
        const region = { startLine: issue.line, startColumn: issue.column };
        append({
          ruleId: issue.code,
          level,
          // In SARIF, `[text](target)` is a link and `{0}` a placeholder.
          message: {
            text: sentenceOf(verdict, issue)
              .replace(/\](?=\()/g, '\\]')
              .replace(/[{}]/g, '$&$&'),
          },
          locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(issue.file ?? verdict.file) }, region } }],
          ...((apply ?? template ?? issue.overlays) && { properties: { apply, template, overlays: issue.overlays } }),
        });
      }
    },
    end({ applied }) {
      const driver = { name: 'kubeshape', rules: [...codes].sort().map(ruleOf) };
      const properties =
        applied.size > 0 ? `,"properties":${JSON.stringify({ apply: Object.fromEntries(applied) })}` : '';
      write(`\n],"tool":${JSON.stringify({ driver })}${properties}}]}\n`);
    },
  };
}
