/** `kubeshape validate` */
import { EXIT, type ExitCode } from '../exit.js';
import { ignoredBy, inputsAt } from '../inputs/paths.js';
import { REPORTERS } from '../reporters/index.js';
import type { Outcome, Summary } from '../reporters/reporter.js';
import { complain, note, stdout } from '../terminal.js';
import { Kinds } from './kinds.js';
import { validateOptions } from './options.js';
import { judgeInput } from './outcomes.js';
import { Progress } from './progress.js';

export async function validateCommand(args: string[]): Promise<ExitCode> {
  const options = validateOptions(args);
  const failures: unknown[] = [];
  const inputs = inputsAt(options.paths, (error) => failures.push(error), await ignoredBy(options.ignoredPaths));
  if (inputs.length === 0 && failures.length > 0) return couldNotRun(failures);

  const kinds = await Kinds.of(inputs, options);
  const progress = new Progress(inputs.length, !options.quiet);
  const reporter = REPORTERS[options.format]({
    ...options,
    colour: stdout.hasColour,
    write(text) {
      if (stdout.isTerminal) progress.clear();
      stdout.write(text);
    },
  });
  const summary: Summary = { valid: 0, invalid: 0, skipped: 0 };
  let [failed, file] = [false, 0];
  // With nobody left to read the report, only the exit status is still worth working for.
  const isWanted = (): boolean => !(failed && stdout.closed);

  function report(outcome: Outcome): boolean {
    summary[outcome.status]++;
    failed ||= outcome.status === 'invalid' || (options.failsOnWarnings && outcome.warnings.length > 0);
    reporter.add(outcome);
    progress.update(file, summary.valid + summary.invalid + summary.skipped);
    return isWanted();
  }

  for (const input of inputs) {
    if (!isWanted()) break;
    file++;
    await judgeInput(input, kinds, options, report).catch((error: unknown) => failures.push(error));
  }
  progress.clear();
  reporter.end(summary);
  if (failures.length > 0) return couldNotRun(failures);
  if (summary.valid + summary.invalid === 0) note('kubeshape: no object was judged');
  return failed ? EXIT.invalid : EXIT.valid;
}

function couldNotRun(failures: unknown[]): ExitCode {
  stdout.flush();
  failures.forEach(complain);
  return EXIT.couldNotRun;
}
