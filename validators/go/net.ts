import { type Address, parseIp } from './ip.js';

/** Parses as Go does today, without the leading zeros that the server's older fields allow. */
export function parseStrictIp(text: string): Address | undefined {
  const dotted = text.includes('.') ? text.slice(text.lastIndexOf(':') + 1) : '';
  return /(?:^|\.)0\d/.test(dotted) || /[\da-f]{5}/i.test(text) ? undefined : parseIp(text);
}
