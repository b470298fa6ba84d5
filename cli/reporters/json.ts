import type { PlacedIssue } from '../../validators/project/index.js';
import { escaped } from '../terminal.js';
import type { Reporter, Settings } from './reporter.js';

/** Raised only for a change that a reader of stored reports would have to know of. */
const FORMAT = 1;

/** Writes a JSON array an item at a time, each on a line of its own. */
export function arrayWriter(write: Settings['write']): (item: unknown) => void {
  let separator = '\n';
  return (item) => {
    // JSON lets these through, and a terminal or a CI runner would act on them.
    write(separator + JSON.stringify(item).replace(/[\u007f-\u009f\u2028-\u202e]|#(?=#(?:vso)?\[)/g, escaped));
    separator = ',\n';
  };
}

const withoutSource = ({ source: _source, ...issue }: PlacedIssue): PlacedIssue => issue;

export function jsonReporter({ write, kubernetes }: Settings): Reporter {
  write(`{"format":${FORMAT},"kubernetes":"${kubernetes}","results":[`);
  const append = arrayWriter(write);
  return {
    add({ file, apiVersion, kind, namespace, name, status, reason, apply, template, overlay, ...found }) {
      const [issues, warnings] = [found.issues.map(withoutSource), found.warnings.map(withoutSource)];
      append({ file, apiVersion, kind, namespace, name, status, issues, warnings, reason, apply, template, overlay });
    },
    end: ({ counts, details }) =>
      write(`\n],"summary":${JSON.stringify(counts)},"details":${JSON.stringify(details)}}\n`),
  };
}
