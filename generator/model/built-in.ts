/** The model of the built-in kinds: the catalog, corrected. */

import * as corrections from '../../validators/api/corrections.js';
import { type Catalog, modelOf } from '../../validators/model/from-facts.js';
import type { Model } from '../../validators/model/schema.js';
import { correct } from './correct.js';
import { completeKinds, prepareKind } from './kinds.js';
import { settle } from './settle.js';
import { addClaimTemplateVariants, addMetadataVariants, addNestedKinds } from './variants.js';

interface BuiltIn {
  model: Model;
  /** A line for each correction that no longer applies. */
  stale: string[];
}

export function builtInModel(catalog: Catalog): BuiltIn {
  const model = modelOf(catalog);
  addNestedKinds(model);
  model.forEach(prepareKind);
  const stale = correct(model, corrections);
  addClaimTemplateVariants(model);
  addMetadataVariants(model);
  settle(model);
  completeKinds(model);
  return { model, stale };
}
