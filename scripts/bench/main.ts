/** Measures the built package against its peers, side by side in one run. */

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { CustomResourceDefinition } from 'kubeshape/input/apiextensions/v1';
import { validate } from 'kubeshape/validators';
import { ROOT } from '../../generator/paths.js';
import { isCrd } from '../../validators/api/custom-resource/definitions.js';
import { objectsIn } from '../compare/objects.js';
import { readVerdicts } from '../compare/verdicts.js';
import { main } from '../main.js';
import { benchCluster } from './cluster.js';
import { benchCommand, hasKubeconform } from './command.js';
import { benchCustom } from './custom.js';
import { benchDeployments, benchScaling } from './deployments.js';
import { benchFootprint } from './footprint.js';
import { benchPeers } from './peers.js';
import { typicalObjects } from './typical.js';

const HELP = `usage: npm run bench -- [deployments] [scaling] [footprint] [command] [custom] [cluster] [peers] [options]

  --objects PATH   the manifests to measure on (repeatable; default: those of scripts/bench/typical.ts)
  --crd PATH       CRDs beside those among the manifests (repeatable)
  --verdicts FILE  for peers: what "npm run compare -- --record FILE" saved of 1.34
  --schemas DIR    strict local schemas of 1.34 for a kubeconform on PATH, named as in deployment-apps-v1.json`;

const paths = { type: 'string', multiple: true } as const;

await main(async () => {
  const options = {
    objects: paths,
    crd: paths,
    schemas: { type: 'string' },
    verdicts: paths,
    help: { type: 'boolean' },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const objects = values.objects?.flatMap(objectsIn) ?? [
    ...typicalObjects(),
    ...objectsIn(join(ROOT, 'test/seeds/custom')),
  ];
  const crds = [...objects, ...(values.crd ?? []).flatMap(objectsIn)].filter(
    isCrd,
  ) as unknown as CustomResourceDefinition[];
  // A CRD is a hundred times the size of other objects, and would make up most of the bytes.
  const ordinary = objects.filter((object) => !isCrd(object) && validate(object, { kubernetes: '1.34' }).ok);

  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const scratch = mkdtempSync(join(ROOT, '.cache', 'bench-'));
  const schemas = hasKubeconform() ? values.schemas : undefined;
  const benches: Record<string, () => void | Promise<void>> = {
    deployments: () => benchDeployments(objects),
    scaling: benchScaling,
    footprint: () => benchFootprint(scratch),
    command: () => benchCommand(ordinary, scratch, schemas),
    custom: () =>
      benchCustom(
        objects,
        crds.filter((crd) => validate(crd).ok),
        scratch,
        hasKubeconform(),
      ),
    cluster: () => benchCluster(objects),
    peers: () => values.verdicts && benchPeers(values.verdicts.flatMap(readVerdicts), scratch, schemas),
  };
  try {
    if (values.help || positionals.some((name) => !Object.hasOwn(benches, name))) return console.log(HELP);
    console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model}`);
    for (const name of positionals.length > 0 ? positionals : Object.keys(benches)) await benches[name]!();
  } finally {
    rmSync(scratch, { recursive: true });
  }
});
