/** URLs as Go's `net/url` reads them, which is not as browsers do. */
import { parseStrictIp } from './ip.js';

/** The parts as they were written. */
export interface Url {
  readonly scheme: string;
  /** With the port. */
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

export const BROKEN_ESCAPE = /%(?![\da-f]{2})/i;

/** An absolute URL or an absolute path. As in a request, `#` does not start a fragment. */
export function parseRequestUri(text: string): Url | undefined {
  if (text === '*') return { scheme: '', host: '', path: text, query: '' };
  if (/[^ -~\u0080-\uffff]/.test(text)) return undefined;
  const [, name = '', rest = '', query = ''] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)\??(.*)$/is.exec(text)!;
  const scheme = name.toLowerCase();
  if (!rest.startsWith('/')) return scheme ? { scheme, host: '', path: '', query } : undefined;
  const [, authority = '', path = rest] = (scheme && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  const hostStart = authority.lastIndexOf('@') + 1;
  // Whatever comes before a bracket is overlooked.
  const host = authority.slice(Math.max(hostStart, authority.lastIndexOf('[')));
  const user = authority.slice(0, hostStart);
  const wellFormed = /^[-\w.:~!$&'()*+,;=%@]*$/.test(user) && !BROKEN_ESCAPE.test(user + host + path) && isHost(host);
  return wellFormed ? { scheme, host, path, query } : undefined;
}

function isHost(host: string): boolean {
  if (/[ #/?@\\^`{|}]/.test(host)) return false;
  if (host.startsWith('[')) {
    const address = /^\[([^%]*)(?:%25.+)?\](?::\d*)?$/s.exec(host)?.[1];
    return address !== undefined && address.includes(':') && parseStrictIp(address) !== undefined;
  }
  // Only bytes beyond ASCII, and "%" itself, may be escaped.
  return !/%(?!25)[0-7]/.test(host) && (!host.includes(':') || /^\d*$/.test(host.slice(host.lastIndexOf(':') + 1)));
}
