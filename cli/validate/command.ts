/** `kubeshape validate` */

import { host } from '../../host/index.js';
import { inputsAt, Project, type Verdict } from '../../validators/project/index.js';
import { EXIT, type ExitCode } from '../exit.js';
import { REPORTERS } from '../reporters/index.js';
import { Summary } from '../reporters/summary.js';
import { complain, note, stdout } from '../terminal.js';
import { validateOptions } from './options.js';
import { Progress } from './progress.js';

export async function validateCommand(args: string[]): Promise<ExitCode> {
  const options = await validateOptions(args);
  const failures: unknown[] = [];
  const inputs = inputsAt(options.paths, host, {
    leavesOut: options.leavesOut,
    onError: (error) => failures.push(error),
  });
  if (inputs.length === 0 && failures.length > 0) return couldNotRun(failures);

  const project = new Project(inputs, options, host);
  const { held } = await project.prepare();
  if (held?.isEmpty) note('kubeshape: --cluster holds no object, so every input is judged as new');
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

  function report(verdict: Verdict): boolean {
    if (verdict.skip === 'charts' && charts.size === charts.add(verdict.file).size) return true;
    summary.add(verdict);
    failed ||= verdict.status === 'invalid' || (options.failsOnWarnings && verdict.warnings.length > 0);
    reporter.add(verdict);
    progress.update(file, summary.judged + summary.counts.skipped);
    return isWanted();
  }

  for (const input of inputs) {
    if (!isWanted()) break;
    file++;
    await project.judge(input, report).catch((error: unknown) => failures.push(error));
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
