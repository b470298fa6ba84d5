import type { LeaseCandidateSpec } from 'kubeshape/input/coordination/v1beta1';
import { conforms } from '../formats/format.js';
import { precedes, semanticVersion } from '../formats/versions.js';
import type { Report } from '../run/report.js';
import { show } from '../run/wording.js';

export function candidateEmulatesNoLaterVersion(spec: LeaseCandidateSpec, at: Report): void {
  const { binaryVersion, emulationVersion, strategy } = spec;
  if (strategy === 'OldestEmulationVersion' && (!emulationVersion || /^0\.0\.0(?:\+|$)/.test(emulationVersion))) {
    at.required('emulationVersion', `when \`strategy\` is ${strategy}`);
  } else if (
    emulationVersion &&
    conforms(emulationVersion, semanticVersion) &&
    precedes(binaryVersion, emulationVersion)
  ) {
    at.invalid('binaryVersion', `must be at least \`emulationVersion\`, ${show(emulationVersion)}`);
  }
}
