/** `kubeshape/compile`: any TypeBox schema, ours or made with ours, compiled at run time. */
export { type CompiledValidator, type CompileOptions, compile } from './compile.js';
