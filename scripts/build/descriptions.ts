/** Upstream's descriptions, read from the declarations of pinned packages that carry them. NOTICE credits them. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Descriptions } from '../../generator/model/describe.js';
import { pascalCase } from '../../validators/model/crd.js';
import { idPattern, type Model, moduleOf, nameOf } from '../../validators/model/schema.js';
import { OWN_DESCRIPTIONS } from './own-descriptions/index.js';

const COMMENT = String.raw`/\*\*((?:[^*]|\*(?!/))*)\*/\s*`;
const TYPE = new RegExp(`${COMMENT}export (?:interface|declare class) `);
const MEMBER = new RegExp(`${COMMENT}["']([^"']+)["']\\??:`, 'g');

function packageFolder(name: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const folder = folders.map((modules) => join(modules, name)).find((path) => existsSync(path));
  if (!folder) throw new Error(`${name} is not installed; run npm install`);
  return folder;
}

/** The files that may describe a definition, best first. */
function sourceFinder(): (id: string) => string[] {
  const models = packageFolder('kubernetes-models');
  const machinery = join(packageFolder('@kubernetes-models/apimachinery'), 'apis');
  const client = join(packageFolder('@kubernetes/client-node'), 'dist/gen/models');
  const groups = readdirSync(models);
  return (id) => {
    const [group = '', version = ''] = moduleOf(id).split('/');
    const folder = group === 'core' ? '' : (groups.find((full) => full.split('.')[0] === group) ?? group);
    const file = `${nameOf(id)}.d.ts`;
    return [
      join(group === 'meta' ? machinery : models, folder, version, file),
      join(client, pascalCase(group) + pascalCase(version) + file),
      join(client, pascalCase(version) + file),
    ].filter((path) => existsSync(path));
  };
}

/** Field names as they compare once the client has renamed them: `_from`, `x_kubernetes_list_type`. */
const folded = (name: string): string => name.replace(/[-_$]/g, '').toLowerCase();

function uncomment(comment: string): string {
  return comment
    .replace(/^ *\* ?/gm, '')
    .replace(/\\(["'*/])/g, '$1')
    .replace(/^@deprecated$/m, '')
    .trim();
}

export function readDescriptions(model: Model): Descriptions {
  const sourcesOf = sourceFinder();
  const descriptions: Descriptions = {};
  const add = (subject: string, comment = ''): void => {
    if (uncomment(comment)) descriptions[subject] ??= uncomment(comment);
  };
  for (const { id, origin, properties } of model.values()) {
    const names = new Map(Object.keys(properties).map((name) => [folded(name), name]));
    for (const text of origin ? [] : sourcesOf(id).map((path) => readFileSync(path, 'utf8'))) {
      add(id, TYPE.exec(text)?.[1]);
      for (const [, comment, name = ''] of text.matchAll(MEMBER)) {
        if (names.has(folded(name))) add(`${id}:${names.get(folded(name))}`, comment);
      }
    }
  }
  for (const [glob, texts] of OWN_DESCRIPTIONS.toReversed()) {
    const pattern = idPattern(glob);
    for (const { id, properties } of [...model.values()].filter(({ id, origin }) => !origin && pattern.test(id))) {
      for (const name of Object.keys(texts)) if (name in properties) descriptions[`${id}:${name}`] ??= texts[name]!;
    }
  }
  return descriptions;
}
