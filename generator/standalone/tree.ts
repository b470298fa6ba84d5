/** All the files that `kubeshape generate` writes. */
import { readFileSync } from 'node:fs';
import { NEWEST } from '../../validators/core/target.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { Nodes } from '../../validators/model/lower.js';
import type { Node } from '../../validators/model/node.js';
import { Shapes } from '../../validators/model/shapes.js';
import { emitDeclarations } from '../emit/declarations.js';
import { editorDefinitions, emitEditorSchema } from '../emit/editor.js';
import { type Files, modulesOf } from '../emit/layout.js';
import { SCHEMA_BUILDERS } from '../emit/schemas.js';
import { HELPERS } from '../paths.js';
import { asCommonJs } from './common-js.js';
import type { PinnedModel } from './model.js';
import { twinsOf } from './twins.js';
import { emitIndex, emitStandalone } from './validators.js';

interface Style {
  /** Each module gets a TypeScript twin. */
  twins: boolean;
  format: 'module' | 'commonjs';
}

export function* emitTree({ model, pinned }: PinnedModel, style: Style): Files {
  const shapes = new Shapes(model);
  yield* emitDeclarations(shapes, readFileSync(HELPERS, 'utf8'), pinned ?? NEWEST);

  const shipped = new Set(KINDS.map(({ module, kind }) => `${module}.${kind}`));
  const forEditor: Record<string, Node> = {};
  for (const module of modulesOf(model)) {
    // Nodes take several times the memory of their files, so those of one module are let go before the next.
    const nodes = new Nodes(shapes, pinned);
    yield* inStyle(emitStandalone(module, { nodes, shipped, pinned }), style);
    Object.assign(forEditor, editorDefinitions(nodes, module));
  }
  yield* inStyle([...SCHEMA_BUILDERS, ...emitIndex(model, pinned)], style);
  yield* emitEditorSchema(model, forEditor);
  // These make the code load in its own format, whatever the project around it is.
  for (const folder of ['schemas', 'validators']) {
    yield [`${folder}/package.json`, `{ "type": "${style.format}", "sideEffects": false }\n`];
  }
}

function* inStyle(modules: Files, { format, twins }: Style): Files {
  const files = new Map(modules);
  yield* format === 'module' ? files : asCommonJs(files);
  if (twins) yield* twinsOf(files);
}
