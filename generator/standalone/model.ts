/** The model of the kinds that `kubeshape generate` is asked for. */
import { readFileSync } from 'node:fs';
import { NEWEST, OLDEST, parseRelease } from '../../validators/core/target.js';
import { META } from '../../validators/generated/meta-model.js';
import type { CustomKind } from '../../validators/model/crd.js';
import type { Model } from '../../validators/model/schema.js';
import { readCatalog } from '../catalog.js';
import { builtInModel } from '../model/built-in.js';
import { type Descriptions, describe } from '../model/describe.js';
import { CATALOG, DESCRIPTIONS } from '../paths.js';
import type { Cluster } from './cluster.js';
import { addCustomKinds } from './custom-modules.js';
import { nearestRelease, pinnedTo } from './pin.js';

interface Sources {
  customs: CustomKind[];
  cluster: Cluster | undefined;
  kubernetes: string | undefined;
  /** The built-in kinds are wanted too. */
  builtIn: boolean;
}

export interface PinnedModel {
  model: Model;
  /** The release of its built-in kinds, if it has any. */
  pinned: number | undefined;
}

export function pinnedModel({ customs, cluster, kubernetes, builtIn }: Sources): PinnedModel {
  const { model, pinned } = builtIn ? builtInPart(cluster, kubernetes) : { model: new Map(META), pinned: undefined };
  describe(model, { ...(JSON.parse(readFileSync(DESCRIPTIONS, 'utf8')) as Descriptions), ...cluster?.descriptions });
  addCustomKinds(model, [...(cluster?.customs ?? []), ...customs]);
  return { model, pinned };
}

function builtInPart(cluster: Cluster | undefined, kubernetes: string | undefined): PinnedModel {
  const catalog = readCatalog(CATALOG);
  const named = kubernetes === undefined ? cluster?.minor : parseRelease(kubernetes);
  const wanted = named ?? (cluster ? nearestRelease(cluster.facts, catalog) : NEWEST);
  const minor = Math.max(OLDEST, Math.min(NEWEST, wanted));
  const known = catalog.get(minor)!;
  return { model: pinnedTo(builtInModel(catalog).model, cluster?.facts ?? known, minor, known), pinned: minor };
}
