/** How far other validators agree with a server, on verdicts that `npm run compare -- --record` has saved. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { validate } from 'kubeshape/validators';
import type { KubernetesObject } from '../compare/client.js';
import type { Verdict } from '../compare/verdicts.js';
import { kubeconformFlags, RELEASE } from './command.js';
import { print } from './measure.js';

type Model = new (object: unknown) => { validate(): void };

async function modelOf({ apiVersion, kind }: KubernetesObject): Promise<Model | undefined> {
  const module = (await import(`kubernetes-models/${apiVersion}/${kind}`).catch(() => ({}))) as Record<string, Model>;
  return module[kind];
}

function modelAccepts(Kind: Model, object: unknown): boolean {
  try {
    new Kind(object).validate();
    return true;
  } catch {
    return false;
  }
}

/** The indexes of the objects that kubeconform refuses. */
function refusedByKubeconform(objects: unknown[], schemas: string, folder: string): Set<number> {
  mkdirSync(folder);
  objects.forEach((object, i) => writeFileSync(join(folder, `${i}.json`), JSON.stringify(object)));
  const args = [...kubeconformFlags(schemas), '-output', 'json', folder];
  const { stdout } = spawnSync('kubeconform', args, { encoding: 'utf8', maxBuffer: 1 << 30 });
  const { resources } = JSON.parse(stdout) as { resources: { filename: string }[] };
  return new Set(resources.map(({ filename }) => Number(parse(filename).name)));
}

/** Only the kinds that every rival knows are counted, and no refusal is left out for being about CEL. */
export async function benchPeers(verdicts: Verdict[], scratch: string, schemas: string | undefined): Promise<void> {
  const cases: (Verdict & { model: Model })[] = [];
  for (const verdict of verdicts) {
    const model = await modelOf(verdict.object);
    if (model) cases.push({ ...verdict, model });
  }
  const objects = cases.map(({ object }) => object);
  const refused = schemas && refusedByKubeconform(objects, schemas, join(scratch, 'cases'));
  const rivals: Record<string, (i: number) => boolean> = {
    kubeshape: (i) => validate(objects[i], { kubernetes: RELEASE }).ok,
    'kubernetes-models': (i) => modelAccepts(cases[i]!.model, objects[i]),
    ...(refused && { kubeconform: (i) => !refused.has(i) }),
  };
  console.log(`${cases.length} verdicts of a ${RELEASE} server`);
  for (const [name, accepts] of Object.entries(rivals)) {
    const refusing = (accepted: boolean): string => {
      const indexes = [...cases.keys()].filter((i) => cases[i]!.accepted === accepted);
      return `${((100 * indexes.filter((i) => !accepts(i)).length) / indexes.length).toFixed(2)}%`;
    };
    print(name, `${refusing(false)} of refusals caught, ${refusing(true)} wrongly refused`);
  }
}
