import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { deployment } from '../support/objects.js';

const program = `import { Deployment } from 'kubeshape/validators/apps/v1';
  import { validateYaml } from 'kubeshape/yaml';
  const [good, bad] = ${JSON.stringify([deployment(), deployment({ 'spec.replicas': -1 })])};
  let evaluates = true;
  try { new Function(''); } catch { evaluates = false; }
  const codes = [Deployment.validate(good), Deployment.validate(bad), ...validateYaml(JSON.stringify(bad))].map((result) => result.issues?.[0].code ?? 'ok');
  document.body.textContent = JSON.stringify({ evaluates, codes });`;

test('validators run in Chromium under a policy without unsafe-eval', async () => {
  const [bundle] = buildSync({
    stdin: { contents: program, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    write: false,
  }).outputFiles;
  const server = createServer(({ url }, response) => {
    const [type, body] =
      url === '/main.js'
        ? ['text/javascript', bundle.text]
        : ['text/html', '<body><script type="module" src="main.js"></script>'];
    response
      .writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'content-security-policy': "default-src 'self'" })
      .end(body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  expect(JSON.parse(await page.textContent('body'))).toEqual({ evaluates: false, codes: ['ok', 'range', 'range'] });
});
