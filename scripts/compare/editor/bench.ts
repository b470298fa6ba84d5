/** Times a keystroke's diagnostics beside yaml-language-server's, and follows the server's memory through many edits. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from '../../../generator/paths.js';
import { toYaml } from '../../../validators/yaml/write.js';
import { print, ratio } from '../../bench/measure.js';
import { typicalObjects } from '../../bench/typical.js';
import { main } from '../../main.js';
import { objectsIn } from '../objects.js';
import { EditorClient, KUBESHAPE, YAML_LANGUAGE_SERVER } from './client.js';

const [FILES, LINES, KEYSTROKES, EDITS] = [1000, 1000, 100, 10_000];

/** Loaded into the server, which then answers a signal with the size of its heap after a collection. */
const HEAP_PROBE = `data:text/javascript,process.on('SIGUSR2', () => (gc(), process.stderr.write(process.memoryUsage().heapUsed + '%5Cn')))`;

const objects = [
  ...typicalObjects(),
  ...objectsIn(join(ROOT, 'examples/custom')).filter(({ kind }) => kind === 'Oven'),
];

function documentOf(i: number): string {
  const object = objects[i % objects.length]!;
  return toYaml({ ...object, metadata: { ...object.metadata, name: `object-${i}` } });
}

/** The keystrokes break the name on the fourth line and mend it in turn, and no text comes twice. */
async function type(client: EditorClient, i: number): Promise<number> {
  const start = performance.now();
  const range = { start: { line: 3, character: 0 }, end: { line: 4, character: 0 } };
  const isBroken = i % 2 === 0;
  let diagnostics = await client.write('long.yaml', { range, text: `  name: typed-${i}${isBroken ? '_' : ''}\n` });
  // yaml-language-server does not say which text its diagnostics are for, so they may be those of the last one.
  while (diagnostics.some((one) => one.range.start.line === 3) !== isBroken)
    diagnostics = await client.diagnosticsOf('long.yaml');
  return performance.now() - start;
}

async function timeKeystrokes(ours: EditorClient, peer: EditorClient): Promise<void> {
  const samples: [number, number][] = [];
  for (let i = 0; i < KEYSTROKES; i++) samples.push([await type(ours, i), await type(peer, i)]);
  for (const percentile of [50, 95]) {
    const at = (side: 0 | 1): number =>
      samples.map((pair) => pair[side]).sort((a, b) => a - b)[(KEYSTROKES * percentile) / 100]!;
    print(
      `a keystroke, ${percentile}th percentile`,
      `${at(0).toFixed(1)} ms against ${at(1).toFixed(1)} ms, ${ratio(at(0), at(1))}`,
    );
  }
}

async function followMemory(client: EditorClient): Promise<void> {
  client.process.stderr.unpipe();
  const heaps = createInterface(client.process.stderr)[Symbol.asyncIterator]();
  for (let i = 1; i <= EDITS; i++) {
    await type(client, i);
    if (i % (EDITS / 5) !== 0) continue;
    client.process.kill('SIGUSR2');
    print(`heap after ${i} edits`, `${(Number((await heaps.next()).value) / 1e6).toFixed(1)} MB`);
  }
}

await main(async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'kubeshape-editor-')));
  for (let i = 0; i < FILES; i++) {
    mkdirSync(join(root, `app-${i % 100}`), { recursive: true });
    writeFileSync(join(root, `app-${i % 100}`, `${i}.yaml`), documentOf(i));
  }
  writeFileSync(join(root, 'crds.yaml'), toYaml(objectsIn(join(ROOT, 'examples/custom/oven-crd.yaml'))));
  writeFileSync(join(root, 'kubeshape.config.yaml'), 'kubernetes: 1.34\n');
  let long = documentOf(0);
  for (let i = 1; long.split('\n').length < LINES; i++) long += `---\n${documentOf(i)}`;
  const schemaFolder = `${root}-schema`;
  execFileSync(
    process.execPath,
    [KUBESHAPE[0]!, 'generate', '-k', '1.34', '--out', schemaFolder, '--crd', 'crds.yaml'],
    { cwd: root },
  );

  const ours = await EditorClient.start(root, { server: ['--expose-gc', '--import', HEAP_PROBE, ...KUBESHAPE] });
  const peer = await EditorClient.start(root, {
    server: YAML_LANGUAGE_SERVER,
    schema: join(schemaFolder, 'manifests.schema.json'),
  });
  try {
    console.log(`kubeshape lsp against yaml-language-server: ${long.split('\n').length} lines among ${FILES} files`);
    const opened: string[] = [];
    for (const client of [ours, peer]) {
      const start = performance.now();
      await client.write('long.yaml', long);
      opened.push(`${(performance.now() - start).toFixed(0)} ms`);
    }
    print('opening the file', opened.join(' against '));
    await timeKeystrokes(ours, peer);
    await followMemory(ours);
  } finally {
    for (const client of [ours, peer]) client.stop();
    for (const folder of [root, schemaFolder]) rmSync(folder, { recursive: true });
  }
});
