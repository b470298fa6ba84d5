/** VS Code in a browser: code-server on loopback with the packed extension, and Chromium in front of it. */
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { condaPackages } from '../../../scripts/compare/conda.js';
import { workspace } from '../../support/workspace.js';

/** Nothing is fetched or reported, and nothing covers the editor. */
const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'json.schemaDownload.enable': false,
  'workbench.enableExperiments': false,
  'chat.disableAIFeatures': true,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.activityBar.location': 'hidden',
  'security.workspace.trust.banner': 'never',
  'editor.scrollBeyondLastLine': false,
  'editor.hover.above': false,
  'editor.minimap.enabled': false,
  'editor.wordBasedSuggestions': 'off',
  'files.autoSave': 'off',
};

export async function startCodeServer(vsix) {
  const home = workspace({ 'data/User/settings.json': SETTINGS, 'config.yaml': 'auth: password' }, { linked: false });
  const password = randomUUID();
  const program = process.env.CODE_SERVER ?? join(condaPackages('code-server', ['code-server=4.114']), 'code-server');
  // It needs the Node that was installed with it.
  const PATH = dirname(program) + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, HOME: home.root, PASSWORD: password, EXTENSIONS_GALLERY: '{}' };
  const flags = ['--config', 'config.yaml', '--user-data-dir', 'data', '--extensions-dir', 'extensions'];
  execFileSync(program, [...flags, '--install-extension', vsix], { cwd: home.root, env });

  const offline = ['--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  // It has a process group of its own, so that its extension hosts end with it.
  const server = spawn(program, [...flags, ...offline], { cwd: home.root, env, detached: true });
  let url;
  for await (const line of createInterface(server.stdout))
    if ((url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
  server.stdout.resume();

  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const context = await browser.newContext({ viewport: { width: 800, height: 520 } });
  context.setDefaultTimeout(90_000);
  await context.request.post(`${url}/login`, { form: { password } });

  return {
    /** A window on a folder, which is not trusted, with one of its files open. */
    async open(folder, file) {
      const page = await context.newPage();
      const payload = JSON.stringify([['openFile', `vscode-remote://${new URL(url).host}${join(folder, file)}`]]);
      await page.goto(`${url}/?${new URLSearchParams({ folder, payload })}`);
      return page;
    },
    async stop() {
      await browser.close();
      process.kill(-Number(server.pid));
    },
  };
}
