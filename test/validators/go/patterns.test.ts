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
      const { dfa, nfa } = compilePattern(source);
      const found = nfa.find(text, 0, () => {}) !== undefined;
      expect([text, dfa.test(text), found]).toEqual([text, theirs.test(text), theirs.test(text)]);
    }
  };
  fc.assert(fc.property(joined(PIECES, 7), texts, agrees), { seed: 1, numRuns: 5000 });
}, 60_000);

test.each(['(?=a)', '(a)\\1', 'a**', 'a{1001}', '(a{100}){11}', '\\Z', '[b-a]'])('%s is not RE2', (source) => {
  expect(isRe2(source)).toBe(false);
});

test('a pattern that would backtrack takes linear time', () => {
  expect(compilePattern('^(a+)+$').dfa.test(`${'a'.repeat(1_000_000)}b`)).toBe(false);
});

test('a pattern with more states than are kept still gives the right answer', () => {
  const { dfa } = compilePattern('a[ab]{14}$');
  const noise = fc.sample(fc.constantFrom('a', 'b'), { seed: 1, numRuns: 20_000 }).join('');
  expect(dfa.test(`${noise}a${'b'.repeat(14)}`)).toBe(true);
  expect(dfa.test(`${noise}b${'a'.repeat(14)}`)).toBe(false);
});
