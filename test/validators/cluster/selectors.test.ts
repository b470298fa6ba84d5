import { expect, test } from 'vitest';
import { clusterOf, objectOf } from '../../support/cluster.js';

const map = (name, labels) => objectOf('ConfigMap', name, { 'metadata.labels': labels });
const cluster = await clusterOf(map('a', { tier: 'a', size: '1' }), map('b', { tier: 'b', size: '3' }), map('c', {}));
const listed = (query) => cluster.list({ apiVersion: 'v1', kind: 'ConfigMap', ...query });

test.each([
  ['tier in (a)', ['a']],
  ['tier notin (a)', ['b', 'c']],
  ['tier!=b', ['a', 'c']],
  ['tier', ['a', 'b']],
  ['!tier', ['c']],
  ['size>1', ['b']],
  ['size<3', ['a']],
  [{ matchLabels: { tier: 'b' } }, ['b']],
])('the label selector %j takes %j', (labelSelector, expected) => {
  expect(listed({ labelSelector }).map(({ metadata }) => metadata.name)).toEqual(expected);
});

test.each([
  [{ labelSelector: 'a b' }, /in a label selector/],
  [{ fieldSelector: 'metadata.name' }, /in a field selector/],
  [{ fieldSelector: {} }, /must be a string/],
])('%j is refused', (query, message) => {
  expect(() => listed(query)).toThrow(message);
});
