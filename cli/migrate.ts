/** `kubeshape migrate` */

import { accessSync, constants } from 'node:fs';
import { writeWholeFile } from '../generator/standalone/whole-file.js';
import { type LocatedIssue, UsageError } from '../validators/core/issue.js';
import { NEWEST } from '../validators/core/target.js';
import { counted } from '../validators/core/wording.js';
import { knownRelease } from './arguments.js';
import { parseWithConfig } from './config.js';
import { EXIT, type ExitCode } from './exit.js';
import { PipeInput } from './inputs/input.js';
import { inputsAt, leftOutBy } from './inputs/paths.js';
import { diffOf } from './migrate/diff.js';
import type { Attempt } from './migrate/documents.js';
import { type MigratedFile, migratedFile } from './migrate/files.js';
import { Kustomizations } from './sources/kustomize.js';
import { complain, note, stdout } from './terminal.js';

const FLAGS = {
  kubernetes: { type: 'string', short: 'k' },
  write: { type: 'boolean', default: false },
  ignore: { type: 'string', multiple: true },
  gitignore: { type: 'boolean' },
} as const;

export async function migrateCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = await parseWithConfig(args, FLAGS);
  if (positionals.length === 0)
    throw new UsageError('nothing to migrate; name files or folders, or "-" for standard input');
  const kubernetes = knownRelease(values.kubernetes ?? `1.${NEWEST}`);
  const failures: unknown[] = [];
  const inputs = inputsAt(positionals, (error) => failures.push(error), await leftOutBy(values));
  const pipe = values.write && inputs.find((input) => input instanceof PipeInput);
  if (pipe) throw new UsageError(`--write edits files in place, and ${pipe.name} is not a file`);

  const kustomized = new Kustomizations(inputs);
  const totals = { migrated: 0, failed: 0, waiting: 0, files: 0 };
  for (const input of inputs) {
    try {
      const file = migratedFile(input, {
        kubernetes,
        role: kustomized.roleOf(input.name),
        placesIn: (object) => kustomized.placesIn(input.name, object),
      });
      if (file.after !== file.before) {
        if (values.write) replace(input.name, file.after);
        showDiff(input.name, file);
        totals.files++;
      }
      for (const attempt of file.attempts) {
        totals[attempt.status]++;
        showFindings(input.name, attempt);
      }
    } catch (error) {
      failures.push(error);
    }
  }
  if (inputs.length > 0 || failures.length === 0) note(`${summaryOf(totals, values.write)} (Kubernetes ${kubernetes})`);
  failures.forEach(complain);
  return failures.length > 0 ? EXIT.couldNotRun : totals.failed > 0 ? EXIT.invalid : EXIT.valid;
}

/** The new file takes the mode and owner of the old one, and a link to it stays a link. */
function replace(path: string, text: string): void {
  // A rename would replace even a file that is read-only.
  accessSync(path, constants.W_OK);
  writeWholeFile(path, text);
}

/** Standard output holds the diff alone, so that it can be saved or piped. */
function showDiff(name: string, { before, after, secrets }: MigratedFile): void {
  const diff = diffOf(name, before, after, secrets);
  if (diff === undefined) note(`${name}: the changes are not shown, since they stand among the lines of a Secret`);
  else stdout.write(diff);
}

function showFindings(name: string, { subject, issues, warnings }: Attempt): void {
  const show = (level: string, { line, column, code, field, message }: LocatedIssue): void => {
    note(`${name}:${line}:${column} ${level} [${code}] ${subject}`.trimEnd());
    note(`  ${field && `${field}: `}${message}`);
  };
  for (const issue of issues) show('error', issue);
  for (const warning of warnings) show('warning', warning);
}

function summaryOf(totals: Record<Attempt['status'] | 'files', number>, isWritten: boolean): string {
  const { migrated, failed, waiting, files } = totals;
  const changes = `${counted(migrated, 'object')} in ${counted(files, 'file')}`;
  const parts = [
    migrated > 0 && (isWritten ? `migrated ${changes}` : `--write would migrate ${changes}`),
    failed > 0 && `${failed} cannot be migrated`,
    waiting > 0 && `${waiting} with no later version to go to`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing to migrate';
}
