/** The whole command, beside kubeconform. */

import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { ROOT } from '../../generator/paths.js';
import manifest from '../../package.json' with { type: 'json' };
import type { KubernetesObject } from '../compare/client.js';
import { alternating, execute, print, ratio, wallTime } from './measure.js';

const MEGABYTE = 1_000_000;
export const RELEASE = '1.34';
export const CLI = [join(ROOT, manifest.bin.kubeshape), 'validate', '--kubernetes', RELEASE];

export const hasKubeconform = (): boolean => spawnSync('kubeconform', ['-v']).status === 0;

/** Without a location of its own, kubeconform would download schemas. */
export const kubeconformFlags = (schemas: string): string[] => [
  '-strict',
  '-schema-location',
  join(schemas, '{{.ResourceKind}}{{.KindSuffix}}.json'),
];

/** The objects as YAML documents, repeated until there are so many bytes. No two share a namespace, or they would be repeats. */
export function documentsOf(objects: KubernetesObject[], bytes: number): string[] {
  const documents: string[] = [];
  for (let size = 0; size < bytes; size += documents.at(-1)!.length) {
    const object = objects[documents.length % objects.length]!;
    const metadata = { ...object.metadata, namespace: `team-${documents.length}` };
    documents.push(`---\n${dump({ ...object, metadata }, { noRefs: true, noArrayIndent: true, lineWidth: -1 })}`);
  }
  return documents;
}

/** `schemas` is kubeconform's folder of local schemas. Without it, kubeshape is timed alone. */
export function race(label: string, path: string, schemas: string | undefined, flags: string[] = []): void {
  const ours = wallTime(process.execPath, [...CLI, ...flags, path]);
  if (!schemas) return print(label, `${alternating({ ours }, 5).ours.toFixed(0)} ms`);
  const time = alternating(
    { ours, theirs: wallTime('kubeconform', [...kubeconformFlags(schemas), path]) },
    statSync(path).isFile() && statSync(path).size < MEGABYTE ? 41 : 9,
  );
  print(
    label,
    `${time.ours.toFixed(0)} ms against ${time.theirs.toFixed(0)} ms, ${ratio(time.theirs, time.ours)} as fast`,
  );
}

/** A bound policy among the inputs loads a whole cluster, and is run on the other objects. That is timed apart. */
const unpoliced = (objects: KubernetesObject[]): KubernetesObject[] =>
  objects.filter(({ kind }) => kind !== 'ValidatingAdmissionPolicyBinding');

function written(path: string, documents: string[]): string {
  writeFileSync(path, documents.join(''));
  return path;
}

export function benchCommand(all: KubernetesObject[], scratch: string, schemas: string | undefined): void {
  const objects = unpoliced(all);
  const documents = documentsOf(objects, 10 * MEGABYTE);
  const folder = join(scratch, 'files');
  mkdirSync(folder);
  documents.forEach((document, i) => written(join(folder, `${i}.yaml`), [document]));
  const deployments = objects.filter(({ kind }) => kind === 'Deployment');

  console.log(
    schemas ? 'The command, against kubeconform' : 'The command (kubeconform or its schemas are not at hand)',
  );
  race(`10 MB as one stream of ${documents.length} objects`, written(join(scratch, 'stream.yaml'), documents), schemas);
  race(`10 MB as ${documents.length} files`, folder, schemas);
  if (objects.length < all.length) {
    const policed = written(join(scratch, 'policed.yaml'), documentsOf(all, 10 * MEGABYTE));
    race('10 MB as one stream, with its admission policies bound', policed, schemas);
  }
  race('one file with one Deployment', written(join(scratch, 'one.yaml'), documentsOf(deployments, 1)), schemas);
}

export function benchMemory(objects: KubernetesObject[], scratch: string): void {
  const documents = documentsOf(unpoliced(objects), 10 * MEGABYTE);
  const stream = written(join(scratch, 'stream.yaml'), documents);
  console.log('The command alone');
  print('a stream of 10 MB', streaming(stream));
  for (let copies = 1; copies < 20; copies++)
    appendFileSync(stream, documents.join('').replaceAll('namespace: team-', `namespace: copy-${copies}-`));
  print('a stream of 200 MB', streaming(stream));
}

export function streaming(path: string, ...flags: string[]): string {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const start = performance.now();
  const kilobytes = Number(execute(process.execPath, ['--import', probe, ...CLI, ...flags, '--output', 'json', path]));
  return `${((performance.now() - start) / 1000).toFixed(1)} s, ${(kilobytes / 1000).toFixed(0)} MB of memory`;
}
