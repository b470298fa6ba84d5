/** `kubeshape migrate` */

import { host } from '../host/index.js';
import { type Attempt, type MigratedFile, migrateRepository } from '../validators/codemod/index.js';
import { type LocatedIssue, UsageError } from '../validators/core/issue.js';
import { NEWEST } from '../validators/core/target.js';
import { counted } from '../validators/core/wording.js';
import { leftOutBy } from '../validators/project/index.js';
import { knownRelease } from './arguments.js';
import { parseWithConfig } from './config.js';
import { EXIT, type ExitCode } from './exit.js';
import { kustomize } from './kustomize.js';
import { diffOf } from './migrate/diff.js';
import { mirror } from './migrate/mirror.js';
import { repositoryAt } from './migrate/repository.js';
import { writeAll } from './migrate/write.js';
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
  const onError = (error: unknown): void => void failures.push(error);
  const repository = repositoryAt(positionals, { leavesOut: leftOutBy(values, host), onError }, values.write);
  const pipe = values.write && [...repository.files.values()].find(({ input }) => input.isPipe);
  if (pipe) throw new UsageError(`--write edits files in place, and ${pipe.input.name} is not a file`);

  const files = await migrateRepository(repository, { kubernetes }, host, { kustomize, mirror });
  const changed = files.filter(({ text, before }) => text !== before);
  if (values.write) writeAll(changed);
  for (const file of files) {
    if (file.text !== file.before) showDiff(file);
    for (const attempt of file.attempts) showFindings(file.input.name, attempt);
  }
  const attempts = files.flatMap((file) => file.attempts);
  if (files.length > 0 || failures.length === 0)
    note(`${summaryOf(attempts, changed.length, values.write)} (Kubernetes ${kubernetes})`);
  failures.forEach(complain);
  if (failures.length > 0) return EXIT.couldNotRun;
  return attempts.some(({ status }) => status === 'failed') ? EXIT.invalid : EXIT.valid;
}

/** Standard output holds the diff alone, so that it can be saved or piped. */
function showDiff({ input: { name }, before, text, secrets }: MigratedFile): void {
  const diff = diffOf(name, before, text, secrets);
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

function summaryOf(attempts: Attempt[], files: number, isWritten: boolean): string {
  const count = (wanted: Attempt['status']): number => attempts.filter(({ status }) => status === wanted).length;
  const [migrated, failed, waiting, unchecked] = [
    count('migrated'),
    count('failed'),
    count('waiting'),
    count('unchecked'),
  ];
  const changes = `${counted(migrated, 'object')} in ${counted(files, 'file')}`;
  const parts = [
    migrated > 0 && (isWritten ? `migrated ${changes}` : `--write would migrate ${changes}`),
    failed > 0 && `${failed} cannot be migrated`,
    waiting > 0 && `${waiting} with no later version to go to`,
    unchecked > 0 && `${unchecked} not checked`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing to migrate';
}
