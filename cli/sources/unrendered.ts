export { type Judge, judgeUnrendered } from '../../validators/project/unrendered.js';
