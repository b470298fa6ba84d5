import { RE2JS } from '@bufbuild/re2';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern, isRe2 } from '../../../validators/go/patterns.js';

const PIECES =
  String.raw`a b A é 😀 1 - . ^ $ | ( ( ) ) (?: (?i) (?s) (?m) (?U) (?i: (?= [ [^ ] [a-c] [^a] [[:alpha:]] [[:^digit:]]
  * + ? *? {2} {1,2} {2,} {2,1} { } \ \d \W \s \b \B \A \z \pL \PL \p{Lu} \p{Greek} \x41 \101 \1 \n \. \Q \E \e`.split(
    /\s+/,
  );
const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(''));
const texts = fc.array(joined(Array.from('aabbABcéÉλ😀1-. \n'), 6), { minLength: 8, maxLength: 8 });

function reference(source) {
  try {
    return new RE2JS(source);
  } catch {
    return undefined;
  }
}

test('patterns are read and matched as by the RE2 library', () => {
  const agrees = (source, samples) => {
    // The library refuses to repeat a literal brace, which Go and the server allow.
    fc.pre(!/\{[*+?{]/.test(source));
    const theirs = reference(source);
    expect(isRe2(source)).toBe(theirs !== undefined);
    for (const text of theirs ? samples : []) {
      const pattern = compilePattern(source);
      const found = pattern.findAll(text, 1).length > 0;
      expect([text, pattern.test(text), found]).toEqual([text, theirs.test(text), theirs.test(text)]);
    }
  };
  fc.assert(fc.property(joined(PIECES, 7), texts, agrees), { seed: 1, numRuns: 5000 });
}, 60_000);

test.each(['(?=a)', '(a)\\1', 'a**', 'a{1001}', '(a{100}){11}', '\\Z', '[b-a]'])('%s is not RE2', (source) => {
  expect(isRe2(source)).toBe(false);
});

test('a pattern that would backtrack takes linear time', () => {
  expect(compilePattern('^(a+)+$').test(`${'a'.repeat(1_000_000)}b`)).toBe(false);
});

test('a pattern with more states than are kept still gives the right answer', () => {
  const pattern = compilePattern('a[ab]{14}$');
  const noise = fc.sample(fc.constantFrom('a', 'b'), { seed: 1, numRuns: 20_000 }).join('');
  expect(pattern.test(`${noise}a${'b'.repeat(14)}`)).toBe(true);
  expect(pattern.test(`${noise}b${'a'.repeat(14)}`)).toBe(false);
});

test.each([
  ['a*b|a', 'aab a', -1, ['aab', 'a']],
  ['a*', 'baac', -1, ['', 'aa', '']],
  ['', '😀', -1, ['', '']],
  ['\\d+', '1 22 333', 2, ['1', '22']],
  ['\\d+', '1', 0, []],
])('%s in %s, up to %i times', (source, text, limit, found) => {
  expect(compilePattern(source).findAll(text, limit)).toEqual(found);
  expect(compilePattern(source).find(text)).toBe(compilePattern(source).findAll(text)[0]);
});

test('a search that passes the bound gives no answer, and the next one does', () => {
  const noise = (...letters) => fc.sample(fc.constantFrom(...letters), { seed: 1, numRuns: 100_000 }).join('');
  const [wide, deep, again] = ['[a-z].{1000}!', '^[ab]*a[ab]{20}$', 'a*b|a'].map(compilePattern);
  const long = 'a'.repeat(200_000);
  expect([wide.test(noise('a', '1')), wide.test(`${'a'.repeat(1001)}!`)]).toEqual([undefined, true]);
  expect([deep.test(noise('a', 'b')), deep.test('ab')]).toEqual([undefined, false]);
  expect([again.findAll(long), again.find(long)]).toEqual([undefined, 'a']);
}, 60_000);

test('an ordinary pattern gets its answer on a large text', () => {
  const text = 'word 123 é '.repeat(100_000);
  expect(compilePattern('^(?:[\\pL\\d]+ )*$').test(text)).toBe(true);
  expect(compilePattern('[0-9]+').findAll(text).length).toBe(100_000);
}, 60_000);
