/** The kinds of storage.k8s.io. */
import type { TopologySelectorTerm } from 'kubeshape/input/core/v1';
import type { CSIDriver, CSIDriverSpec, StorageClass } from 'kubeshape/input/storage/v1';
import type { VolumeAttachmentStatus } from 'kubeshape/input/storage/v1beta1';
import { byteLength, conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { dnsSubdomain } from '../../formats/names.js';
import { driverName } from '../../formats/volumes.js';

function fitsIn256KiB(map: Readonly<Record<string, string>>, at: Report): void {
  if (byteLength(Object.entries(map).flat().join('')) > 256 * 1024) {
    at.refuse([], 'too-long', 'must be at most 256 KiB in all');
  }
}

export function parametersFit({ parameters }: Partial<StorageClass>, at: Report): void {
  at.in('parameters', parameters, fitsIn256KiB);
}

export function attachmentMetadataFits({ attachmentMetadata }: Partial<VolumeAttachmentStatus>, at: Report): void {
  at.in('attachmentMetadata', attachmentMetadata, fitsIn256KiB);
}

export function topologiesDiffer({ allowedTopologies }: Partial<StorageClass>, at: Report): void {
  const seen = new Set<string>();
  allowedTopologies?.forEach((term, i) => {
    const meaning = meaningOf(term);
    const where = ['allowedTopologies', i, 'matchLabelExpressions'];
    // The server compares each term with the slots that it has yet to fill too, and those are empty.
    if (meaning === '') at.required(where);
    else if (seen.has(meaning)) at.duplicate(where, term);
    seen.add(meaning);
  });
}

/** The same text for terms that differ only in order. */
function meaningOf({ matchLabelExpressions = [] }: TopologySelectorTerm): string {
  return matchLabelExpressions
    .map(({ key, values }) => JSON.stringify([key, values.toSorted()]))
    .sort()
    .join();
}

/** At first a CSIDriver was named like a driver: shorter than other objects, and in either case. */
export function earlyDriverHasDriverName({ metadata }: Partial<CSIDriver>, at: Report): void {
  const name = metadata?.name;
  if (at.minor >= 19 || !name) return;
  if (conforms(name, driverName)) at.overlook([['metadata', 'name']]);
  else if (conforms(name, dnsSubdomain)) at.format(['metadata', 'name'], name, driverName);
}

/** Unlike most keys, the empty audience counts: it stands for the API server's own. */
export function tokenAudiencesDiffer({ tokenRequests }: Partial<CSIDriverSpec>, at: Report): void {
  const seen = new Set<string>();
  tokenRequests?.forEach(({ audience }, i) => {
    if (seen.has(audience)) at.duplicate(['tokenRequests', i, 'audience'], audience);
    seen.add(audience);
  });
}
