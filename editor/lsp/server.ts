/** The language server. This file alone knows the connection; the others in this folder take and return data. */
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  type Diagnostic,
  DidChangeWatchedFilesNotification,
  MessageType,
  type ServerCapabilities,
  ShowMessageNotification,
  TextDocumentSyncKind,
  TextDocuments,
  WatchKind,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_FILE } from '../../validators/project/index.js';
import { failure } from './diagnostics.js';
import { complete, diagnose, fix, hover, type OpenFile } from './features.js';
import type { Disk, Folder } from './folder.js';
import { Queue } from './queue.js';
import { Workspace } from './workspace.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: {},
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** The deletion of a folder is reported by its own name alone, so every deletion is watched. */
const WATCHERS = [
  { globPattern: '**/{*.yaml,*.yml,*.json,.gitignore}' },
  { globPattern: '**', kind: WatchKind.Delete },
];
const NEVER_SEARCHED = /\/(?:node_modules|\.git)\//;

/** A text that speaks of a kind, or has no key yet. For any other, no folder is searched. */
const MAY_BE_MANIFEST = /apiVersion|kind|^[^:]*$/;

export class LanguageServer {
  readonly #connection: Connection;
  readonly #disk: Disk;
  readonly #workspace: Workspace;
  readonly #documents = new TextDocuments(TextDocument);
  readonly #queue = new Queue((uri) => this.#publish(uri));
  /** By the path of a config, what is wrong with it. */
  readonly #problems = new Map<string, Diagnostic>();
  #client: ClientCapabilities = {};

  constructor(connection: Connection, disk: Disk) {
    this.#connection = connection;
    this.#disk = disk;
    this.#workspace = new Workspace(disk);
  }

  listen(version: string): void {
    const [connection, documents, workspace] = [this.#connection, this.#documents, this.#workspace];
    connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
      this.#client = capabilities;
      workspace.roots = pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
      return { capabilities: CAPABILITIES, serverInfo: { name: 'kubeshape', version } };
    });
    connection.onInitialized(() => this.#watch());
    connection.onDidChangeWatchedFiles(({ changes }) => this.#onDisk(changes));

    documents.onDidSave(({ document }) => this.#onDisk([document]));
    documents.onDidChangeContent(({ document }) => {
      workspace.edit(this.#pathOf(document.uri), document.getText());
      this.#queue.now(document.uri);
      this.#queue.later(documents.keys().filter((uri) => uri !== document.uri));
    });
    documents.onDidClose(({ document: { uri } }) => {
      workspace.close(this.#pathOf(uri));
      this.#send(uri, []);
      this.#queue.later(documents.keys());
    });

    connection.onCompletion(({ textDocument, position }) => {
      const takesSnippets = !!this.#client.textDocument?.completion?.completionItem?.snippetSupport;
      return this.#answer(textDocument.uri, (file) => complete(file, position, takesSnippets));
    });
    connection.onHover(({ textDocument, position }) => this.#answer(textDocument.uri, (file) => hover(file, position)));
    connection.onCodeAction(({ textDocument, range }) => this.#answer(textDocument.uri, (file) => fix(file, range)));

    documents.listen(connection);
    connection.listen();
  }

  #watch(): void {
    const [connection, workspace] = [this.#connection, this.#workspace];
    if (this.#client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS })
        .catch((error: Error) => connection.console.warn(`Files on disk are not watched: ${error.message}`));
    }
    if (!this.#client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      workspace.roots = [...workspace.roots.filter((root) => !pathsOf(removed).includes(root)), ...pathsOf(added)];
      this.#queue.later(this.#documents.keys());
    });
  }

  #onDisk(files: { uri: string }[]): void {
    const searched = files.filter(({ uri }) => !NEVER_SEARCHED.test(uri));
    for (const { uri } of searched) this.#workspace.changed(this.#pathOf(uri));
    if (searched.length > 0) this.#queue.later(this.#documents.keys());
  }

  /** A text that is in no file, such as one that has never been saved, counts as a file of the first folder. */
  #pathOf(uri: string): string {
    return (
      pathsOf([{ uri }])[0] ?? this.#disk.host.path.resolve(this.#workspace.roots[0] ?? '', uri.replace(/\W/g, '-'))
    );
  }

  /** The text is a copy, since the editor may change the file while an answer is being worked out. */
  async #open(uri: string): Promise<OpenFile | undefined> {
    const path = this.#pathOf(uri);
    const isOfInterest = path.endsWith(CONFIG_FILE) || MAY_BE_MANIFEST.test(this.#documents.get(uri)?.getText() ?? '');
    if (!isOfInterest) return undefined;
    const folder = await this.#workspace.folderOf(path);
    const open = this.#documents.get(uri);
    const text = open && TextDocument.create(uri, open.languageId, open.version, open.getText());
    return text && { text, path, folder, modelOf: this.#disk.modelOf };
  }

  async #answer<T>(uri: string, feature: (file: OpenFile) => Promise<T>): Promise<T | null> {
    const file = await this.#open(uri);
    return file?.folder.handles(file.path) ? feature(file) : null;
  }

  async #publish(uri: string): Promise<void> {
    try {
      const file = await this.#open(uri);
      if (!file) return this.#send(uri, []);
      const diagnostics = (await diagnose(file)).map(({ diagnostic }) => diagnostic);
      this.#report(file.folder);
      if (this.#documents.get(uri)?.version === file.text.version) this.#send(uri, diagnostics);
    } catch (error) {
      this.#send(uri, [failure('the file was not judged', error)]);
    }
  }

  /** A config that cannot be used has a diagnostic for as long as that lasts, and a message when it begins. */
  #report({ configFile, problem }: Folder): void {
    const uri =
      this.#documents.keys().find((one) => this.#pathOf(one) === configFile) ?? pathToFileURL(configFile).href;
    const known = this.#problems.get(configFile);
    const diagnostic = problem === undefined ? undefined : failure('the config is not used in full', problem);
    if (diagnostic?.message === known?.message) return;
    if (diagnostic) this.#problems.set(configFile, diagnostic);
    else this.#problems.delete(configFile);
    this.#send(uri, []);
    if (!diagnostic || known) return;
    const message = `kubeshape: ${diagnostic.message}`;
    void this.#connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
  }

  #send(uri: string, found: Diagnostic[]): void {
    const diagnostics = found.concat(this.#problems.get(this.#pathOf(uri)) ?? []);
    void this.#connection.sendDiagnostics({ uri, version: this.#documents.get(uri)?.version, diagnostics });
  }
}

/** Leaves out the URIs that name no file of this machine. */
function pathsOf(places: { uri: string }[]): string[] {
  return places.flatMap(({ uri }) => {
    try {
      return fileURLToPath(uri);
    } catch {
      return [];
    }
  });
}
