/** The in-tree sources that a pod's volumes and PersistentVolumes share. */
import type { AzureDiskVolumeSource, FCVolumeSource, ISCSIVolumeSource } from 'kubeshape/input/core/v1';
import { byteLength } from '../../core/format.js';
import type { Report } from '../../core/report.js';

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

export function targetLunIsByte({ targetWWNs, lun }: FCVolumeSource, at: Report): void {
  if (targetWWNs?.length && lun !== undefined) at.range('lun', lun, 0, 255);
}

const DISK_URI_STARTS = { Dedicated: 'https://', Managed: '/subscriptions/', Shared: 'https://' };

export function azureDiskUriFitsKind({ kind = 'Shared', diskURI }: AzureDiskVolumeSource, at: Report): void {
  const start = Object.hasOwn(DISK_URI_STARTS, kind) ? DISK_URI_STARTS[kind] : '';
  if (!diskURI.startsWith(start)) at.invalid('diskURI', `must start with "${start}" when kind is ${kind}`);
}
