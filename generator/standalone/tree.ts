/** All the files that `kubeshape generate` writes. */

import { readFileSync } from 'node:fs';
import { NEWEST, OLDEST, parseRelease } from '../../validators/core/target.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { META } from '../../validators/generated/meta-model.js';
import type { CustomKind } from '../../validators/model/crd.js';
import { Nodes } from '../../validators/model/lower.js';
import type { Model } from '../../validators/model/schema.js';
import { Shapes } from '../../validators/model/shapes.js';
import { readCatalog } from '../catalog.js';
import { emitDeclarations } from '../emit/declarations.js';
import { emitEditorSchema } from '../emit/editor.js';
import type { Files } from '../emit/layout.js';
import { builtInModel } from '../model/built-in.js';
import type { Descriptions } from '../model/describe.js';
import { describe } from '../model/describe.js';
import { CATALOG, DESCRIPTIONS, HELPERS } from '../paths.js';
import type { Cluster } from './cluster.js';
import { asCommonJs } from './common-js.js';
import { addCustomKinds } from './custom-modules.js';
import { nearestRelease, pinned } from './pin.js';
import { twinsOf } from './twins.js';
import { emitStandalone } from './validators.js';

export interface Sources {
  customs: CustomKind[];
  cluster?: Cluster | undefined;
  kubernetes?: string | undefined;
  /** The built-in kinds are wanted too. */
  builtIn: boolean;
  /** Each module gets a TypeScript twin. */
  twins: boolean;
  format: 'module' | 'commonjs';
}

export function generate({ customs, cluster, kubernetes, builtIn, twins, format }: Sources): {
  files: Files;
  kinds: number;
} {
  const { model, minor } = builtIn ? builtInPart(cluster, kubernetes) : { model: new Map(META), minor: NEWEST };
  describe(model, { ...(JSON.parse(readFileSync(DESCRIPTIONS, 'utf8')) as Descriptions), ...cluster?.descriptions });
  addCustomKinds(model, [...(cluster?.customs ?? []), ...customs]);

  const shapes = new Shapes(model);
  const nodes = new Nodes(shapes, minor);
  const shipped = new Set(KINDS.map(({ module, kind }) => `${module}.${kind}`));
  const files: Files = new Map([
    ...emitDeclarations(shapes, readFileSync(HELPERS, 'utf8'), minor),
    ...emitStandalone({ nodes, shipped, pinned: builtIn ? minor : undefined }),
    ...emitEditorSchema(nodes),
    // These make the code load in its own format, whatever the project around it is.
    ...['schemas', 'validators'].map(
      (folder) => [`${folder}/package.json`, `{ "type": "${format}", "sideEffects": false }\n`] as const,
    ),
  ]);
  return {
    files: new Map([...(format === 'module' ? files : asCommonJs(files)), ...(twins ? twinsOf(files) : [])]),
    kinds: [...model.values()].filter(({ kind }) => kind?.namespaced !== undefined).length,
  };
}

function builtInPart(cluster: Cluster | undefined, kubernetes: string | undefined): { model: Model; minor: number } {
  const catalog = readCatalog(CATALOG);
  const named = kubernetes === undefined ? cluster?.minor : parseRelease(kubernetes);
  const wanted = named ?? (cluster ? nearestRelease(cluster.facts, catalog) : NEWEST);
  const minor = Math.max(OLDEST, Math.min(NEWEST, wanted));
  const known = catalog.get(minor)!;
  return { model: pinned(builtInModel(catalog).model, cluster?.facts ?? known, minor, known), minor };
}
