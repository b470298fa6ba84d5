import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import yaml from 'js-yaml';
import { ROOT } from '../../generator/paths.js';
import { isObject } from '../../validators/core/values.js';
import type { KubernetesObject } from './client.js';
import { readText } from './verdicts.js';

export const SEED_FOLDER = join(ROOT, 'test', 'seeds');

/** The objects in a file, or in the files below a folder. What cannot be read is passed over. */
export function objectsIn(path: string): KubernetesObject[] {
  if (statSync(path).isDirectory()) {
    const files = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((file) =>
      /\.(?:ya?ml|json)$/.test(file),
    );
    return files.sort().flatMap((file) => objectsIn(join(path, file)));
  }
  const text = readText(path);
  let documents: unknown[];
  try {
    documents = text.startsWith('[')
      ? (JSON.parse(text) as unknown[])
      : yaml.loadAll(text, null, { schema: yaml.CORE_SCHEMA });
  } catch {
    return [];
  }
  return documents.filter((one): one is KubernetesObject => isObject(one) && typeof one['kind'] === 'string');
}
