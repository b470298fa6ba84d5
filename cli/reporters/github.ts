/** GitHub Actions' workflow commands, which annotate the lines of a pull request. */
import { printable } from '../terminal.js';
import { findingsOf, isListed, type Reporter, type Settings, sentenceOf, statusLine } from './reporter.js';

const data = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);

export function githubReporter(settings: Settings): Reporter {
  const { write, quiet } = settings;
  return {
    add(verdict) {
      if (isListed(verdict, settings)) write(`${printable(statusLine(verdict))}\n`);
      for (const [level, issue] of findingsOf(verdict, settings)) {
        const place = `file=${property(issue.file ?? verdict.file)},line=${issue.line},col=${issue.column}`;
        write(`::${level} ${place},title=kubeshape ${issue.code}::${data(sentenceOf(verdict, issue))}\n`);
      }
    },
    end(summary) {
      if (!quiet) write(`${[...summary.foreignLines(settings), ...summary.lines(settings)].join('\n')}\n`);
    },
  };
}
