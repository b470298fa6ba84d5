import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { rewritten } from '../../../validators/codemod/edit/rewrite.js';

test.each([
  ['a: 1 # one\nb: 2\n', { a: null, b: 2 }, 'a: null # one\nb: 2\n'],
  ['{a: 1}', { a: 1, b: null, c: [] }, '{a: 1, b: null, c: []}'],
  ["a: 'x'\n", { a: 'y' }, "a: 'y'\n"],
  ["a: 'x'\n", { a: "y's" }, 'a: "y\'s"\n'],
  ['a: x\n', { a: 'no' }, 'a: "no"\n'],
  ['a: # none\nb: 1\n', { a: { c: [1] }, b: 1 }, 'a: # none\n  c:\n  - 1\nb: 1\n'],
  ['a: |\n    x\nb: 1\n', { a: 'y\n\nz\n', b: 1 }, 'a: |\n    y\n\n    z\nb: 1\n'],
  ['a: |2\n    x\nb: 1\n', { a: '  x\n', b: 2 }, 'a: |2\n    x\nb: 2\n'],
  ['{a: 1, a: 2, b: 1}', { a: 2, b: 2 }, '{a: 1, a: 2, b: 2}'],
  ['a: 1\n# two\nb: 2 # too\nc: 3\n', { a: 1, c: 3 }, 'a: 1\n# two\n# too\nc: 3\n'],
  ['a:\n  b: 1 # gone\n  c: 2\n', { a: { c: 2 } }, 'a:\n  # gone\n  c: 2\n'],
  ['a: &x {k: 1}\nb:\n  <<: *x\n', { a: { k: 1 }, b: { k: 2 } }, 'a: &x {k: 1}\nb:\n  <<: *x\n  k: 2\n'],
  ['a:\n- 1\n', { a: { b: 1 } }, 'a:\n  b: 1\n'],
  ['a: [ ]\nb: 1\n', { a: [], b: 2 }, 'a: [ ]\nb: 2\n'],
  ['a: &x 1\nb: *x\nc: 1\n', { a: 1, b: 1, c: 2 }, 'a: &x 1\nb: *x\nc: 2\n'],
  ['a: &x 1\nb: *x\n', { a: 2, b: 1 }, 'a: &x 2\nb: 1\n'],
  [
    'a: &x {k: 1}\nb:\n  <<: [*x]\n  c: 1\n',
    { a: { k: 1 }, b: { k: 1, c: 2 } },
    'a: &x {k: 1}\nb:\n  <<: [*x]\n  c: 2\n',
  ],
  ['b:\n  <<: {k: 1}\n  c: 1\n', { b: { k: 1, c: 2 } }, 'b:\n  <<: {k: 1}\n  c: 2\n'],
])('%j is made to say %j', (text, after, expected) => {
  expect(rewritten(text, '\n', { before: load(text, { json: true }), after, origin: (path) => path })).toBe(expected);
});
