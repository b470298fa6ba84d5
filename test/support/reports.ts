import { type Format, REPORTERS } from '../../cli/reporters/index.js';
import { Summary } from '../../cli/reporters/summary.js';

const PLAIN = { sources: false, quiet: false, verbose: false, failsOnWarnings: false, colour: false };

/** What the command prints for some verdicts. */
export function reportOn(verdicts, format: Format, settings = {}) {
  let text = '';
  const write = (more) => void (text += more);
  const reporter = REPORTERS[format]({ ...PLAIN, paths: ['.'], kubernetes: '1.34', ...settings, write });
  const summary = new Summary();
  for (const verdict of verdicts) {
    summary.add(verdict);
    reporter.add(verdict);
  }
  reporter.end(summary);
  return text;
}
