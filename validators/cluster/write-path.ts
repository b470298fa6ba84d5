/** The one path of every write: create, update, patch, apply and delete, of an object or of a subresource. */
import type { Plugin } from './admission/plugin.js';
import { admit, mutate } from './stages/admission.js';
import { decode } from './stages/decode.js';
import { setDefaults } from './stages/defaults.js';
import { prepare } from './stages/prepare.js';
import { store } from './stages/store.js';
import { validate } from './stages/validate.js';
import type { Write } from './write.js';

/** The server's stages in its order, each with the reason for which it usually refuses. The first refusal ends the write. */
export function runStages(write: Write, plugins: readonly Plugin[]): void {
  write.refusingAs('BadRequest', decode);
  write.refusingAs('BadRequest', setDefaults);
  write.refusingAs('Forbidden', () => mutate(write, plugins));
  write.refusingAs('Conflict', prepare);
  write.refusingAs('Invalid', validate);
  write.refusingAs('Forbidden', () => admit(write, plugins));
  write.refusingAs('Invalid', store);
}
