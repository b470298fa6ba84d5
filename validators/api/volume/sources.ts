/** The in-tree sources that a pod's volumes and PersistentVolumes share. */
import type {
  AzureDiskVolumeSource,
  FCVolumeSource,
  FlockerVolumeSource,
  ISCSIVolumeSource,
} from 'kubeshape/input/core/v1';
import { byteLength } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { exactlyOneOf } from '../meta/unions.js';

export function secretRefHasName({ secretRef }: { secretRef?: { name?: string } }, at: Report): void {
  if (secretRef && !secretRef.name) at.required(['secretRef', 'name']);
}

export function chapHasSecret({ chapAuthDiscovery, chapAuthSession, secretRef }: ISCSIVolumeSource, at: Report): void {
  if ((chapAuthDiscovery || chapAuthSession) && !secretRef) at.required('secretRef', 'for CHAP authentication');
}

/** With an initiator of its own, a volume gets an interface named `<portal>:<volume>`. */
export function iscsiSessionNameFits(
  { initiatorName, targetPortal }: ISCSIVolumeSource,
  at: Report,
  volume: string,
): void {
  if (initiatorName !== undefined && byteLength(volume + targetPortal) > 63) {
    const message = "must be at most 63 bytes long with the volume's name, when initiatorName is set";
    at.refuse(['iscsi', 'targetPortal'], 'too-long', message);
  }
}

export function fibreChannelHasOneAddress({ targetWWNs, wwids, lun }: FCVolumeSource, at: Report): void {
  if (!targetWWNs?.length) {
    if (!wwids?.length) at.required('targetWWNs', 'unless wwids is set');
    return;
  }
  if (wwids?.length) at.forbidden('targetWWNs', 'cannot be set together with wwids');
  if (lun === undefined) at.required('lun', 'with targetWWNs');
  else at.range('lun', lun, 0, 255);
}

export function flockerNamesOneDataset(source: FlockerVolumeSource, at: Report): void {
  exactlyOneOf(source, ['datasetName', 'datasetUUID'], at);
}

const DISK_URI_STARTS = { Dedicated: 'https://', Managed: '/subscriptions/', Shared: 'https://' };

export function azureDiskUriFitsKind({ kind = 'Shared', diskURI }: AzureDiskVolumeSource, at: Report): void {
  const start = Object.hasOwn(DISK_URI_STARTS, kind) ? DISK_URI_STARTS[kind] : '';
  if (!diskURI.startsWith(start)) at.invalid('diskURI', `must start with "${start}" when kind is ${kind}`);
}
