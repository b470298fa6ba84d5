/** `kubeshape validate` */
import { host } from '../../host/index.js';
import { UsageError } from '../../validators/core/issue.js';
import { inputsAt, renderedProject, type Verdict } from '../../validators/project/index.js';
import { EXIT, type ExitCode } from '../exit.js';
import { fileReporter } from '../reporters/files.js';
import { REPORTERS } from '../reporters/index.js';
import type { Reporter } from '../reporters/reporter.js';
import { Summary } from '../reporters/summary.js';
import { complain, isTerminal, note, stdout } from '../terminal.js';
import { type ValidateOptions, validateOptions } from './options.js';
import { Progress } from './progress.js';

const KUSTOMIZE_IS_MISSING =
  'neither kustomize nor kubectl is on the PATH, so the kustomizations were not judged; ' +
  'install one, as https://kubectl.docs.kubernetes.io/installation/kustomize/ describes';

export async function validateCommand(args: string[]): Promise<ExitCode> {
  const options = await validateOptions(args);
  const failures: unknown[] = [];
  const onError = (error: unknown): void => void failures.push(error);
  const inputs = inputsAt(options.paths, host, { leavesOut: options.leavesOut, onError });
  if (inputs.length === 0 && failures.length > 0) return couldNotRun(failures);

  const progress = new Progress(!options.quiet && isTerminal(2) && process.env['TERM'] !== 'dumb');
  let built = 0;
  const { project, loose, verdictsOnBuilds, isKustomizeMissing } = await renderedProject(
    inputs,
    options,
    host,
    async (requests) =>
      (await import('../kustomize.js')).kustomize(requests, () =>
        progress.update(`kustomize has built ${++built} trees`),
      ),
  );
  if (isKustomizeMissing) onError(new UsageError(KUSTOMIZE_IS_MISSING));
  const { held } = await project.prepare();
  if (options.cluster.length > 0 && held?.isEmpty)
    note('kubeshape: --cluster holds no object, so every input is judged as new');

  const reporters = reportersOf(options, progress);
  const summary = new Summary();
  const charts = new Set<string>();
  let [failed, file] = [false, 0];
  // With nobody left to read the report, only the exit status is still worth working for.
  const isWanted = (): boolean => !(failed && stdout.closed && reporters.length === 1);

  function report(verdict: Verdict): boolean {
    if (verdict.skip === 'charts' && charts.size === charts.add(verdict.file).size) return true;
    summary.add(verdict);
    failed ||= verdict.status === 'invalid' || (options.failsOnWarnings && verdict.warnings.length > 0);
    for (const reporter of reporters) reporter.add(verdict);
    if (progress.isDue) progress.update(`checking file ${file} of ${loose.length}, ${summary.judged} objects so far`);
    return isWanted();
  }

  for (const input of loose) {
    if (!isWanted()) break;
    file++;
    await project.judge(input, report).catch(onError);
  }
  (await verdictsOnBuilds()).every(report);
  progress.clear();
  if (isWanted() && failures.length === 0) for (const text of held?.deletions() ?? []) note(`kubeshape: ${text}`);
  for (const reporter of reporters) reporter.end(summary);
  if (failures.length > 0) return couldNotRun(failures);
  if (summary.judged > 0) return failed ? EXIT.invalid : EXIT.valid;
  if (!mayJudgeNothing(summary, options))
    return couldNotRun([
      new UsageError('no object was judged; -v lists what was skipped. If none is due, add --allow-empty'),
    ]);
  note('kubeshape: no object was judged');
  return EXIT.valid;
}

function reportersOf(options: ValidateOptions, progress: Progress): Reporter[] {
  const inFiles = options.reports.map((report) => fileReporter(report, options));
  function write(text: string): void {
    if (stdout.isTerminal) progress.clear();
    stdout.write(text);
  }
  return [REPORTERS[options.format]({ ...options, colour: stdout.hasColour, write }), ...inFiles];
}

/** The user has said so: by `--allow-empty`, by ignoring each object, or as a hook that names whatever files have changed. */
function mayJudgeNothing({ ignoredObjects, details }: Summary, options: ValidateOptions): boolean {
  return (
    options.allowsEmpty ||
    (ignoredObjects > 0 && ignoredObjects === details.uncheckedObjects) ||
    (options.onlyManifests && options.paths.every((path) => !host.exists(path) || !host.stat(path).isDirectory()))
  );
}

function couldNotRun(failures: unknown[]): ExitCode {
  stdout.flush();
  failures.forEach(complain);
  return EXIT.couldNotRun;
}
