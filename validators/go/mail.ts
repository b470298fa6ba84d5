/** Mail addresses as Go's `net/mail` reads them: `a@b`, `Name <a@b>`, or a group of one. */

import { TooLarge } from '../core/run.js';
import { parseStrictIp } from './ip.js';
import { compilePattern } from './patterns.js';

const SPACE = '[ \\t]*';
const ATOM = '[^\\x00- \\x7f()<>\\[\\]:;@\\\\,".]+';
const DOTTED = '[^\\x00- \\x7f()<>\\[\\]:;@\\\\,"]+';
const QUOTED_CHAR = '(?:[^\\x00-\\x08\\n-\\x1f\\x7f"\\\\]|\\\\[^\\x00-\\x08\\n-\\x1f\\x7f])';
const COMMENTS = `(?:${SPACE}\\(.*\\))?${SPACE}`;

export function isMailAddress(text: string): boolean {
  const literal = /@[ \t]*\[([\da-f:.]+)\]>?$/i.exec(text)?.[1];
  if (literal !== undefined && !parseStrictIp(literal)) return false;
  const name = `${ATOM}(?:\\.${ATOM})*`;
  const address = `${SPACE}(?:${name}|"${QUOTED_CHAR}+")@${SPACE}(?:${name}|\\[[\\da-fA-F:.]+\\])`;
  const phrase = `(?:${SPACE}(?:${DOTTED}|"${QUOTED_CHAR}*"))+${SPACE}`;
  const mailbox = `(?:${address}|(?:${phrase}|${SPACE})<${address}>)${COMMENTS}`;
  const matches = compilePattern(`^(?:${mailbox}|${phrase}:${mailbox};${COMMENTS})$`)!.test(text);
  if (matches === undefined) throw new TooLarge('is too long to check as a mail address');
  return matches;
}
