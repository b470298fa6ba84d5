#!/usr/bin/env node
/** The `kubeshape` command. */
import { createRequire } from 'node:module';
import { UsageError } from '../validators/core/issue.js';
import { closest, didYouMean, show } from '../validators/core/wording.js';
import { EXIT, type ExitCode } from './exit.js';
import { HELP } from './help.js';
import { complain, stdout } from './terminal.js';
import { validateCommand } from './validate/command.js';

const COMMANDS: Record<string, (args: string[]) => Promise<ExitCode>> = {
  validate: validateCommand,
  generate: async (args) => (await import('./generate.js')).generateCommand(args),
  pull: async (args) => (await import('./pull/command.js')).pullCommand(args),
  migrate: async (args) => (await import('./migrate.js')).migrateCommand(args),
  lsp: async (args) => (await import('./lsp.js')).lspCommand(args),
  serve: async (args) => (await import('./serve/command.js')).serveCommand(args),
};

const version = (): string => (createRequire(import.meta.url)('kubeshape/package.json') as { version: string }).version;

async function run(args: string[]): Promise<ExitCode> {
  const [name = '', ...rest] = args;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (flags.includes('--version') || name === '-v') {
    stdout.write(`${version()}\n`);
  } else if (name === 'help' || flags.includes('--help') || flags.includes('-h')) {
    const topic = name === 'help' ? (rest[0] ?? '') : name;
    stdout.write(HELP[Object.hasOwn(HELP, topic) ? (topic as keyof typeof HELP) : 'overview']);
  } else if (Object.hasOwn(COMMANDS, name)) {
    return COMMANDS[name]!(rest);
  } else {
    const fault = name
      ? `unknown command ${show(name)}${didYouMean(closest(name, Object.keys(COMMANDS)))}`
      : 'no command given';
    throw new UsageError(`${fault}\n\n${HELP.overview.trimEnd()}`);
  }
  return EXIT.valid;
}

run(process.argv.slice(2))
  .then((code) => {
    process.exitCode = code;
    return stdout.flush();
  })
  .catch((error: unknown) => {
    complain(error);
    process.exitCode = EXIT.couldNotRun;
  });
