/** `kubeshape/compile`: any TypeBox schema, ours or made with ours, compiled at run time or made into a CRD. */
export { type CompiledValidator, type CompileOptions, compile } from './compile.js';
export { type Defaulted, type WithDefaults, withDefault } from './defaults.js';
export { defineCrd } from './define.js';
export type * from './define-types.js';
