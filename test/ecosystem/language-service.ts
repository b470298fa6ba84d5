/** What an editor shows for a program: from TypeScript 7's language server, and from 5.9's language service. */
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript5';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { ROOT } from '../../generator/paths.js';

const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', lib: ['es2023'], types: [] };

function ofFive(project, file) {
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCurrentDirectory: () => project.root,
    getCompilationSettings: () => ts.convertCompilerOptionsFromJson(compilerOptions, project.root).options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [file],
    getScriptVersion: () => '1',
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(readFileSync(name, 'utf8')),
  });
  return {
    hover(offset) {
      const { documentation, tags = [] } = service.getQuickInfoAtPosition(file, offset) ?? {};
      const tagged = tags.map(({ name, text }) => `@${name} ${ts.displayPartsToString(text)}`);
      return Promise.resolve([ts.displayPartsToString(documentation), ...tagged].join('\n').trim());
    },
    completions: (offset) =>
      Promise.resolve(service.getCompletionsAtPosition(file, offset, {})?.entries.map(({ name }) => name) ?? []),
    close: () => service.dispose(),
  };
}

async function ofSeven(project, file, text) {
  project.write('tsconfig.json', { compilerOptions, files: [file] });
  const command = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--lsp', '--stdio'];
  const server = spawn(process.execPath, command, { cwd: project.root, stdio: ['pipe', 'pipe', 'ignore'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.onRequest(() => null);
  connection.listen();
  const capabilities = { textDocument: { hover: { contentFormat: ['markdown'] } } };
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: pathToFileURL(project.root).href,
    capabilities,
  });
  await connection.sendNotification('initialized', {});
  const uri = pathToFileURL(file).href;
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'typescript', version: 1, text },
  });
  const ask = (method, offset) => {
    const lines = text.slice(0, offset).split('\n');
    const position = { line: lines.length - 1, character: lines.at(-1).length };
    return connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position });
  };
  return {
    hover: async (offset) => ((await ask('hover', offset))?.contents.value ?? '').replace(/^```[^]*?```/, '').trim(),
    completions: async (offset) =>
      (await ask('completion', offset))?.items.map(({ label }) => label.replace(/\?$/, '')) ?? [],
    close() {
      connection.dispose();
      server.stdin.end();
    },
  };
}

/** `hover` gives the text below the signature, and `completions` the names, each at an offset in `text`. */
export function openInEditor(version, project, text) {
  project.write('main.mts', text);
  return (version === 5 ? ofFive : ofSeven)(project, project.path('main.mts'), text);
}

/** The offset and the path of each key in the object literals of a program. */
export function keysIn(text) {
  const keys = [];
  const visit = (node, path) => {
    const inner = ts.isPropertyAssignment(node) ? [...path, node.name.text] : path;
    if (inner !== path) keys.push({ path: inner, offset: node.name.getStart() + 1 });
    node.forEachChild((child) => visit(child, inner));
  };
  visit(ts.createSourceFile('main.mts', text, ts.ScriptTarget.Latest, true), []);
  return keys;
}
