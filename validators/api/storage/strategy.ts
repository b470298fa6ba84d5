import type { CSIDriver, CSIDriverSpec, CSINode } from 'kubeshape/input/storage/v1';
import type { Report } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import type { Strategies } from '../../model/strategy.js';
import { STATUS_ONLY, unchangedBut } from '../meta/updates.js';

function driverDefaults(spec: CSIDriverSpec, server: Server): void {
  if (server.enabled('CSIStorageCapacity')) spec.storageCapacity ??= false;
  if (server.enabled('CSIVolumeFSGroupPolicy')) spec.fsGroupPolicy ??= 'ReadWriteOnceWithFSType';
  if (server.enabled('CSIServiceAccountToken')) spec.requiresRepublish ??= false;
  if (server.enabled('SELinuxMountReadWriteOncePod')) spec.seLinuxMount ??= false;
}

function driversStay({ spec }: CSINode, old: CSINode, at: Report): void {
  const mutable = at.enabled('MutableCSINodeAllocatableCount') ? (['allocatable'] as const) : [];
  spec.drivers?.forEach((driver, i) => {
    const was = old.spec.drivers?.find(({ name }) => name === driver.name);
    if (was) unchangedBut(mutable, ['spec', 'drivers', i], driver, was, at);
  });
}

export const STORAGE: Strategies = {
  'storage/*.{CSIDriver,CSINode,CSIStorageCapacity,VolumeAttachment}': { allowUnconditionalUpdate: false },
  'storage/*.CSIDriverSpec': { setDefaults: driverDefaults },
  // It has no generation until it first changes.
  'storage/*.CSIDriver': { generationFields: ({ metadata, spec }: CSIDriver) => metadata.resourceVersion && spec },
  'storage/*.CSINode': { validateUpdate: [driversStay] },
  'storage/*.VolumeAttachment': STATUS_ONLY,
};
