import fc from 'fast-check';

const PIECES = [
  ...'on Off y N yes ~ null NULL true .inf .NaN 0o17 0O7 0X1F 0b1 0B1 017 1_000 1e3 1E3 +1 -.5 1. 0x_ 12:30 2001-01-01'.split(
    ' ',
  ),
  ...'<< = --- ... - ? : # & * ! | > % @ ` " \' \\ { } [ ] , _ . 0 9 e a é 😀'.split(' '),
  ...' ,  ,\t,\n,\n,\r,\0,\x1b,\x7f,\x85,\xa0,\u2028,\u2029,\ufeff,\ufffe'.split(','),
];

/** Strings that a YAML writer or reader is likely to get wrong. */
export const awkwardString = fc.oneof(
  { weight: 2, arbitrary: fc.constantFrom(...PIECES) },
  { weight: 8, arbitrary: fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
  { weight: 1, arbitrary: fc.constantFrom(...PIECES).map((piece) => `${piece} word`.repeat(200)) },
);

/** An object with a string as a key, a value and an item. */
export const holding = (text) => ({
  apiVersion: 'example.com/v1',
  kind: 'Note',
  metadata: { name: 'a' },
  spec: { [text]: text, list: [text, [text], { [text]: [text] }] },
  last: text,
});
