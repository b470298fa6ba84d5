import { expect, test } from 'vitest';
import { conforms } from '../../../validators/core/format.js';
import { precedes, semanticVersion } from '../../../validators/go/semver.js';

test('a version has three numbers, none padded', () => {
  const versions = ['1.2.3', '1.2.3-rc.0+007', '1.2', 'v1.2.3', '1.02.3', '1.2.3-01'];
  expect(versions.filter((text) => conforms(text, semanticVersion))).toEqual(versions.slice(0, 2));
});

test('versions are ordered by number, with pre-releases first', () => {
  const rising = ['1.9.0', '1.10.0-2', '1.10.0-10', '1.10.0-alpha', '1.10.0-alpha.1', '1.10.0-beta', '1.10.0+build'];
  for (const [i, version] of rising.entries()) {
    expect(rising.filter((other) => precedes(other, version))).toEqual(rising.slice(0, i));
  }
});
