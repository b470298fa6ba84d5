export { PipeInput } from '../../host/inputs.js';
export type { Input } from '../../validators/project/index.js';
