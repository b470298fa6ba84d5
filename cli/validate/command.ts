/** `kubeshape validate` */

import { EXIT, type ExitCode } from '../exit.js';
import { inputsAt, rethrow } from '../inputs/paths.js';
import { REPORTERS } from '../reporters/index.js';
import type { Outcome } from '../reporters/reporter.js';
import { Summary } from '../reporters/summary.js';
import { chartTemplatesOf } from '../sources/helm.js';
import { complain, note, stdout } from '../terminal.js';
import { clustersOf } from './clusters.js';
import { identify } from './identity.js';
import { Kinds } from './kinds.js';
import { validateOptions } from './options.js';
import { judgeInput, skipped } from './outcomes.js';
import { Progress } from './progress.js';
import { Verdicts } from './verdicts.js';

export async function validateCommand(args: string[]): Promise<ExitCode> {
  const options = await validateOptions(args);
  const failures: unknown[] = [];
  const inputs = inputsAt(options.paths, (error) => failures.push(error), options.leavesOut);
  if (inputs.length === 0 && failures.length > 0) return couldNotRun(failures);

  const earlier = inputsAt(options.cluster, rethrow, options.leavesOut);
  const kinds = await Kinds.of([...earlier, ...inputs], options);
  const verdicts = new Verdicts(inputs, kinds, await clustersOf(inputs, earlier, kinds, options), options);
  const progress = new Progress(inputs.length, !options.quiet);
  const reporter = REPORTERS[options.format]({
    ...options,
    colour: stdout.hasColour,
    write(text) {
      if (stdout.isTerminal) progress.clear();
      stdout.write(text);
    },
  });
  const summary = new Summary();
  const charts = new Set<string>();
  let [failed, file] = [false, 0];
  // With nobody left to read the report, only the exit status is still worth working for.
  const isWanted = (): boolean => !(failed && stdout.closed);

  function report(outcome: Outcome): boolean {
    summary.add(outcome);
    failed ||= outcome.status === 'invalid' || (options.failsOnWarnings && outcome.warnings.length > 0);
    reporter.add(outcome);
    progress.update(file, summary.judged + summary.counts.skipped);
    return isWanted();
  }

  for (const input of inputs) {
    if (!isWanted()) break;
    file++;
    const chart = options.sources ? chartTemplatesOf(input.name) : undefined;
    if (chart === undefined)
      await judgeInput(input, verdicts, options, report).catch((error: unknown) => failures.push(error));
    else if (charts.size < charts.add(chart).size)
      report(
        skipped(
          chart,
          identify(undefined),
          'charts',
          'it holds a chart\'s templates; pipe "helm template" to check them',
        ),
      );
  }
  progress.clear();
  reporter.end(summary);
  if (failures.length > 0) return couldNotRun(failures);
  if (summary.judged === 0) note('kubeshape: no object was judged');
  return failed ? EXIT.invalid : EXIT.valid;
}

function couldNotRun(failures: unknown[]): ExitCode {
  stdout.flush();
  failures.forEach(complain);
  return EXIT.couldNotRun;
}
