/** The packed extension, used as a person would. With SCREENSHOT set to a path, it takes the manual's picture. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../../generator/paths.js';
import { removeWorkspaces, workspace } from '../../support/workspace.js';
import { startCodeServer } from './code-server.js';

const text = `apiVersion: v1
kind: Pod
metadata:
  name: bakery
spec:
  volumes:
    - name: recipes
      emptyDir: {}
  containers:
    - name: oven
      image: bakery/oven:2.1
      volumeMounts:
        - mountPath: /recipes
          name: recipe
`;

const project = workspace(
  {
    'pod.yaml': text,
    '.vscode/settings.json': { 'kubeshape.path': 'own' },
    'own/dist/cjs/cli.cjs': `require('node:fs').writeFileSync(__dirname + '/../../ran', '');
      require(${JSON.stringify(`${ROOT}/dist/cjs/cli.cjs`)});`,
  },
  { linked: false },
);
const patiently = { timeout: 60_000 };
let [editor, page] = [];

const lines = async () => (await page.locator('.view-lines').first().innerText()).replaceAll('\u00a0', ' ');
async function goTo(place) {
  await page.keyboard.press('Control+g');
  await page.locator('.quick-input-box input').fill(`:${place}`);
  await page.keyboard.press('Enter');
}
async function showHover() {
  await page.keyboard.press('Control+k');
  await page.keyboard.press('Control+i');
}

beforeAll(async () => {
  const vsix = process.env.VSIX ?? project.path('kubeshape.vsix');
  if (!existsSync(vsix)) execFileSync('npx', ['tsx', 'scripts/build/vscode.ts', vsix], { cwd: ROOT });
  editor = await startCodeServer(vsix);
  page = await editor.open(project.root, 'pod.yaml');
});

afterAll(async () => {
  await editor?.stop();
  removeWorkspaces();
});

test('a squiggle, with no set-up', async () => {
  await page.locator('.squiggly-error').waitFor();
  await page.keyboard.press('Control+b');
  await goTo('14:19');
  await showHover();
  await page
    .locator('.monaco-hover', { hasText: 'there is no volume named "recipe"' })
    .getByText('Quick Fix...')
    .waitFor();
  if (process.env.SCREENSHOT) await page.locator('.editor-instance').screenshot({ path: process.env.SCREENSHOT });
  await page.keyboard.press('Escape');
});

test('a quick fix', async () => {
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget', { hasText: 'Change to "recipes"' }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  expect(await lines()).toContain('          name: recipes');
});

test('a hover', async () => {
  await goTo('8:9');
  await showHover();
  await page.locator('.monaco-hover', { hasText: 'emptyDir: EmptyDirVolumeSource' }).waitFor();
  await page.keyboard.press('Escape');
});

test('a completion, indented for its place', async () => {
  await goTo('15:1');
  await page.keyboard.type('    - livenessP', { delay: 50 });
  await page.locator('.suggest-widget .focused', { hasText: 'livenessProbe' }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('x');
  await expect.poll(lines, patiently).toContain('    - livenessProbe:\n        x');
});

test("the folder's own kubeshape runs only once the folder is trusted", async () => {
  expect(existsSync(project.path('own/ran'))).toBe(false);
  await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).click();
  await page
    .getByRole('button', { name: /^Trust\b(?! Parent)/ })
    .first()
    .click();
  await expect.poll(() => existsSync(project.path('own/ran')), patiently).toBe(true);
});
