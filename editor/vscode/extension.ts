/** The VS Code extension, which only starts the language server. */
import { resolve } from 'node:path';
import { commands, type ExtensionContext, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import manifest from '../../package.json' with { type: 'json' };

const DOCUMENTS = ['file', 'untitled'].flatMap((scheme) => ['yaml', 'json'].map((language) => ({ scheme, language })));

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): Promise<void> {
  async function start(): Promise<void> {
    await deactivate();
    // The editor's own Node runs the server, so that nothing has to be installed.
    const module = resolve(packageOf(context), manifest.bin.kubeshape);
    const server = { module, args: ['lsp'], transport: TransportKind.stdio };
    client = new LanguageClient('kubeshape', server, { documentSelector: DOCUMENTS });
    await client.start();
  }

  // Trusting a folder also changes the setting, so restarts wait for each other. The client shows why one has failed.
  let started = Promise.resolve();
  const restart = (): Promise<void> => (started = started.then(start).catch(() => {}));
  context.subscriptions.push(
    commands.registerCommand('kubeshape.restart', restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('kubeshape.path') && restart()),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
}

/** Even the user's own setting may lead into the folder, so it counts only once that is trusted. */
function packageOf(context: ExtensionContext): string {
  const path = workspace.isTrusted && workspace.getConfiguration('kubeshape').get<string>('path');
  return path ? resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? '', path) : context.asAbsolutePath('server');
}
