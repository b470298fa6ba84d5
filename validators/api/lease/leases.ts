import type { LeaseCandidateSpec } from 'kubeshape/input/coordination/v1beta1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { precedes, semanticVersion } from '../../go/semver.js';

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
