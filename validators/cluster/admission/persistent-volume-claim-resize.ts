/** Lets a claim grow only if its StorageClass allows that. */
import type { PersistentVolumeClaim } from 'kubeshape/input/core/v1';
import type { StorageClass } from 'kubeshape/input/storage/v1';
import { storageClassOf } from '../../api/volume/strategy.js';
import { entry } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { compareQuantities, type Quantity } from '../../go/quantity.js';
import { STORAGE_CLASSES } from '../registry.js';
import type { Write } from '../write.js';
import { objectOf, oldObjectOf, type Plugin } from './plugin.js';

const sizeOf = ({ spec }: PersistentVolumeClaim): Quantity => spec.resources.requests?.['storage'] ?? 0;

function validate(write: Write): void {
  const [claim, old] = [objectOf<PersistentVolumeClaim>(write), oldObjectOf<PersistentVolumeClaim>(write)!];
  if (compareQuantities(sizeOf(claim), sizeOf(old)) <= 0) return;
  const name = storageClassOf(old);
  const found = name ? write.storage.get<StorageClass>(STORAGE_CLASSES, '', name) : undefined;
  if (found ? found.allowVolumeExpansion : name && write.isPartial) return;
  const reason = found
    ? `the StorageClass ${show(name)} does not have \`allowVolumeExpansion\``
    : name
      ? `the cluster has no StorageClass ${show(name)}`
      : 'the claim has no StorageClass';
  write.run.forbidden(['spec', 'resources', 'requests', entry('storage')], `cannot grow, since ${reason}`);
}

export const persistentVolumeClaimResize: Plugin = {
  name: 'PersistentVolumeClaimResize',
  kinds: ['PersistentVolumeClaim'],
  operations: ['UPDATE'],
  validate,
};
