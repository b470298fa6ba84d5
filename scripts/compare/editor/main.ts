/** Opens each object of some recorded verdicts in a language server, and counts how often its errors agree with them. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { toYaml } from '../../../validators/yaml/write.js';
import { main } from '../../main.js';
import { readText, readVerdicts, type Verdict, writeJsonLines } from '../verdicts.js';
import { EditorClient, KUBESHAPE, YAML_LANGUAGE_SERVER } from './client.js';

const HELP = `usage: npm run compare:editor -- FILE… [options]

  FILE              what "npm run compare -- --record FILE" saved
  --kubernetes 1.34 the release of the server that gave the verdicts
  --crds FILE       a JSON list of the CRDs that it had
  --schema          ask yaml-language-server, with the schema of "kubeshape generate", in place of "kubeshape lsp"
  --every N         take only every Nth verdict
  --wrong FILE      save the verdicts on which the two differ`;

const OPTIONS = {
  kubernetes: { type: 'string', default: '1.34' },
  crds: { type: 'string' },
  schema: { type: 'boolean' },
  every: { type: 'string', default: '1' },
  wrong: { type: 'string' },
} as const;

/** yaml-language-server waits 200 ms before it judges a file, so many are open at a time. */
const OPEN_AT_ONCE = 50;

await main(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0) return console.log(HELP);
  // One schema cannot hold the several CRDs that verdicts bring along for one kind.
  const verdicts = positionals
    .flatMap(readVerdicts)
    .filter(({ crd }, i) => i % Number(values.every) === 0 && !(crd && values.schema));

  const root = realpathSync(mkdtempSync(join(tmpdir(), 'kubeshape-editor-')));
  const items = JSON.parse(values.crds ? readText(values.crds) : '[]') as unknown[];
  writeFileSync(join(root, 'crds.json'), JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  writeFileSync(join(root, 'kubeshape.config.yaml'), `kubernetes: ${values.kubernetes}\n`);
  const generate = [
    'generate',
    '-k',
    values.kubernetes,
    '--out',
    'k8s',
    ...(values.crds ? ['--crd', 'crds.json'] : []),
  ];
  if (values.schema) execFileSync(process.execPath, [KUBESHAPE[0]!, ...generate], { cwd: root });
  const peer = { server: YAML_LANGUAGE_SERVER, schema: 'k8s/manifests.schema.json' };
  const client = await EditorClient.start(root, values.schema ? peer : {});

  const wrong: (Verdict & { errors: unknown[] })[] = [];
  const pending = verdicts.values();
  async function judgeIn(name: string): Promise<void> {
    for (const verdict of pending) {
      const text = (verdict.crd ? `${toYaml(verdict.crd)}---\n` : '') + toYaml(verdict.object);
      const diagnostics = await client.write(name, text);
      // yaml-language-server gives a schema's faults as warnings or as errors, by its version.
      const errors = diagnostics.filter(({ severity }) => values.schema || severity === DiagnosticSeverity.Error);
      if (verdict.accepted !== (errors.length === 0)) wrong.push({ ...verdict, errors });
    }
  }
  await Promise.all(Array.from({ length: values.schema ? OPEN_AT_ONCE : 1 }, (_, i) => judgeIn(`${i}.yaml`)));
  client.stop();
  rmSync(root, { recursive: true });

  const right = (label: string, counts: (verdict: Verdict) => boolean): void => {
    const [all, missed] = [verdicts.filter(counts).length, wrong.filter(counts).length];
    console.log(`${label}: ${all - missed} of ${all}, ${((100 * (all - missed)) / all).toFixed(2)}%`);
  };
  right('agreement', () => true);
  right('refusals flagged', ({ accepted }) => !accepted);
  right('accepted objects left alone', ({ accepted }) => accepted);
  if (values.wrong) writeJsonLines(values.wrong, wrong);
});
