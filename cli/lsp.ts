/** `kubeshape lsp` */
import { createConnection } from 'vscode-languageserver/node';
import { LanguageServer } from '../editor/lsp/server.js';
import { pinnedModel } from '../generator/standalone/model.js';
import { host, openApiOf } from '../host/index.js';
import manifest from '../package.json' with { type: 'json' };
import { UsageError } from '../validators/core/issue.js';
import type { Model } from '../validators/model/schema.js';
import { remembered } from '../validators/project/remembered.js';
import { parseFlags } from './arguments.js';
import { EXIT, type ExitCode } from './exit.js';

/** The protocol's library reads `--clientProcessId` by itself, and ends the server with that process. */
const FLAGS = { stdio: { type: 'boolean' }, clientProcessId: { type: 'string' } } as const;

const models = new Map<string, Model>();

const modelOf = (kubernetes: string): Model =>
  remembered(
    models,
    kubernetes,
    () => pinnedModel({ kubernetes, builtIn: true, customs: [], cluster: undefined }).model,
  );

/** It returns once the server listens. The editor ends the process, by the protocol or by closing standard input. */
export function lspCommand(args: string[]): ExitCode {
  const { values, positionals } = parseFlags(args, FLAGS);
  if (!values.stdio || positionals.length > 0) throw new UsageError('an editor starts this as "kubeshape lsp --stdio"');
  new LanguageServer(createConnection(), { host, openApiOf, modelOf }).listen(manifest.version);
  return EXIT.valid;
}
