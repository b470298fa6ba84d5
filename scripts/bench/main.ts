/** Measures the built package against its peers, side by side in one run. */

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { CustomResourceDefinition } from 'kubeshape/input/apiextensions/v1';
import { validate } from 'kubeshape/validators';
import { ROOT } from '../../generator/paths.js';
import { isCrd } from '../../validators/api/custom-resource/definitions.js';
import type { KubernetesObject } from '../compare/client.js';
import { objectsIn } from '../compare/objects.js';
import { readVerdicts } from '../compare/verdicts.js';
import { main } from '../main.js';
import { benchCluster } from './cluster.js';
import { benchCommand, benchMemory, hasKubeconform, RELEASE } from './command.js';
import { benchCustom } from './custom.js';
import { benchDeployments } from './deployments.js';
import { benchFootprint } from './footprint.js';
import { benchPeers } from './peers.js';
import { benchScaling } from './scaling.js';
import { benchSources } from './sources.js';
import { typicalObjects } from './typical.js';

const HELP = `usage: npm run bench -- [PART…] [options]

  Without a part it runs all: deployments uniform scaling footprint command memory sources custom cluster peers

  --objects PATH   the manifests to measure on (repeatable; default: those of scripts/bench/typical.ts)
  --crd PATH       CRDs beside those among the manifests (repeatable)
  --verdicts FILE  for peers: what "npm run compare -- --record FILE" saved of 1.34
  --schemas DIR    strict local schemas of 1.34 for a kubeconform on PATH, named as in deployment-apps-v1.json`;

const paths = { type: 'string', multiple: true } as const;

const OPTIONS = {
  objects: paths,
  crd: paths,
  schemas: { type: 'string' },
  verdicts: paths,
  help: { type: 'boolean' },
} as const;

type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];
type Part = (scratch: string, options: Options) => void | Promise<void>;

const objectsOf = ({ objects }: Options): KubernetesObject[] =>
  objects?.flatMap(objectsIn) ?? [...typicalObjects(), ...objectsIn(join(ROOT, 'test/seeds/custom'))];

/** A CRD is a hundred times the size of other objects, and would make up most of the bytes. */
const ordinaryOf = (options: Options): KubernetesObject[] =>
  objectsOf(options).filter((object) => !isCrd(object) && validate(object, { kubernetes: RELEASE }).ok);

const crdsOf = (options: Options): CustomResourceDefinition[] =>
  [...objectsOf(options), ...(options.crd ?? []).flatMap(objectsIn)].filter(
    (object) => isCrd(object) && validate(object).ok,
  ) as unknown as CustomResourceDefinition[];

const schemasOf = ({ schemas }: Options): string | undefined => (hasKubeconform() ? schemas : undefined);

const PARTS: Record<string, Part> = {
  deployments: (_, options) => options.objects && benchDeployments(objectsOf(options), 'given'),
  uniform: () => benchDeployments(typicalObjects(), 'uniform'),
  scaling: benchScaling,
  footprint: benchFootprint,
  command: (scratch, options) => benchCommand(ordinaryOf(options), scratch, schemasOf(options)),
  memory: (scratch, options) => benchMemory(ordinaryOf(options), scratch),
  sources: benchSources,
  custom: (scratch, options) => benchCustom(objectsOf(options), crdsOf(options), scratch, hasKubeconform()),
  cluster: (_, options) => benchCluster(objectsOf(options)),
  peers: (scratch, options) =>
    options.verdicts && benchPeers(options.verdicts.flatMap(readVerdicts), scratch, schemasOf(options)),
};

async function runPart(name: string, options: Options): Promise<void> {
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const scratch = mkdtempSync(join(ROOT, '.cache', 'bench-'));
  try {
    await PARTS[name]!(scratch, options);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The engine tunes code to the objects that it has seen, so each part gets a process of its own. */
function runApart(names: string[], flags: string[]): void {
  console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model}`);
  for (const name of names) {
    const args = [...process.execArgv, process.argv[1]!, name, ...flags];
    if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) throw new Error(`${name} failed`);
  }
}

await main(async () => {
  const { values, positionals, tokens } = parseArgs({ options: OPTIONS, allowPositionals: true, tokens: true });
  const flags = tokens.flatMap((token) => (token.kind === 'option' ? `--${token.name}=${token.value}` : []));
  if (values.help || positionals.some((name) => !Object.hasOwn(PARTS, name))) console.log(HELP);
  else if (positionals.length === 1) await runPart(positionals[0]!, values);
  else runApart(positionals.length > 0 ? positionals : Object.keys(PARTS), flags);
});
