/** RE2's classes of characters, each written as the inside of a JavaScript class. */

export type CharTest = (codePoint: number) => boolean;

export const PERL_CLASSES: Readonly<Record<string, string>> = { d: '0-9', s: '\\t\\n\\f\\r ', w: '0-9A-Za-z_' };

export const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: '\\0-\\x7f',
  blank: '\\t ',
  cntrl: '\\0-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@[-`{-~',
  space: '\\t-\\r ',
  upper: 'A-Z',
  word: '0-9A-Za-z_',
  xdigit: '0-9A-Fa-f',
};

/** The members of `\p{name}`, which is a general category or a script. */
export function unicodeClass(name: string): string | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  // Go's category C leaves out the unassigned code points.
  if (name === 'C') return '\\p{Cc}\\p{Cf}\\p{Co}\\p{Cs}';
  const members = name === 'Any' || /^[A-Z][a-z]?$/.test(name) ? `\\p{${name}}` : undefined;
  return [members, `\\p{Script=${name}}`].find((source) => source !== undefined && isClass(source));
}

function isClass(members: string): boolean {
  try {
    return Boolean(new RegExp(members, 'u'));
  } catch {
    return false;
  }
}

/** The native engine knows Unicode's tables and case folding, and cannot backtrack on a single character. */
export function charSet(members: string, folded: boolean, negated: boolean): CharTest {
  let native: RegExp | undefined;
  return (code) =>
    (native ??= new RegExp(`[${members}]`, folded ? 'iu' : 'u')).test(String.fromCodePoint(code)) !== negated;
}
