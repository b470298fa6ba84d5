export { viewOfMember } from '../model/walk.js';
