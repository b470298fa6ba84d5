/** Reads one document to the value that kubectl would send, and notices what kubectl would lose on the way. */
import type { Document } from './documents.js';
import { readFastPath } from './fast-path.js';
import { reviewIntegers } from './integers.js';
import { isFaithful, readJson } from './json.js';
import { reviewKeys } from './keys.js';
import type { Library } from './library.js';
import { boundExpansion, isShort, LIMITS } from './limits.js';
import { Outline } from './outline.js';
import { loss, type Remark, Unreadable } from './remark.js';
import { refuseOddCharacters, refuseOddStart } from './strictness.js';

export interface Parsed {
  value: unknown;
  losses: Remark[];
  outline(): Outline;
}

/** All but line feeds, spaces, and the letters and signs that no parser treats specially. */
const ODD = /[^\n -~\u00a1-\u167f\u2010-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ud7ff]/;

export function parse({ text: whole, oversized, list }: Document, library: Library): Parsed {
  if (oversized) throw new Unreadable(0, 'too-large', `the document is longer than ${LIMITS.characters / 2 ** 20} MiB`);
  refuseOddStart(whole);
  const losses: Remark[] = [];
  let text = beforeEndMarker(whole, losses);
  const json = readJson(text);
  const reading = { isJson: json !== undefined, anchors: list?.anchors };
  let outlined: ReturnType<Library['readOutlined']> | undefined;
  const outline = (): Outline => (outlined ??= library.readOutlined(text, reading)).outline;
  if (ODD.test(text)) {
    // Files that were joined may each bring their byte order mark. A space before the line end keeps the offsets.
    text = text.replace(/^(---[^\n\r]*)(\r?\n)\uFEFF/, '$1 $2');
    if (!json) refuseOddCharacters(text, outline);
    const damaged = text.indexOf('\uFFFD');
    if (damaged >= 0)
      losses.push(loss(damaged, 'a byte here is not UTF-8 and becomes "\uFFFD"; save the file as UTF-8'));
  } else if (!json && isShort(text)) {
    const value = readFastPath(text);
    let quick: Outline | undefined;
    if (value) return { value, losses, outline: () => (quick ??= fastOutline(text)) };
  }
  if (json && isShort(text) && isFaithful(json, text)) return { value: json, losses, outline };

  const regular = library.readRegular(text, reading);
  if (regular) return { value: regular.value, losses, outline };
  const { root } = outline();
  const { value } = outlined!;
  boundExpansion(value, text.length);
  if (root) reviewKeys(root, [], { text, outline: outline(), losses });
  reviewIntegers(text, outline(), losses);
  return { value, losses, outline };
}

function fastOutline(text: string): Outline {
  const outline = new Outline(text);
  readFastPath(text, outline);
  return outline;
}

function beforeEndMarker(text: string, losses: Remark[]): string {
  const end = text.includes('\n...') ? text.search(/^\.\.\.(?=\s|$)/m) : -1;
  if (end < 0) return text;
  if (/^[ \t]*[^\s#%]/m.test(text.slice(end + '...'.length))) {
    losses.push(loss(end, 'kubectl ignores what follows "..." up to the next "---"; write "---" here'));
  }
  return text.slice(0, end);
}
