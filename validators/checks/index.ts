/** All that compiled checks are made of. */

export * from './choices.js';
export * from './collections.js';
export * from './fields.js';
export * from './limited.js';
export * from './objects.js';
export * from './scalars.js';
export * from './status.js';
