import { show } from '../../core/wording.js';
import { BROKEN_ESCAPE, parseRequestUri, type Url } from '../../go/urls.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { type Dict, Opaque } from '../values.js';

type UrlValue = Opaque<Url>;

/** It must do as a request's URL, but is then read as any other: `#` starts a fragment, and `//` a host. */
function url(text: string): UrlValue {
  const [, main = '', fragment = ''] = /^([^#]*)(.*)$/s.exec(text)!;
  const lacksScheme = /^\/\/(?!\/)/.test(main);
  const parts =
    parseRequestUri(text) && !BROKEN_ESCAPE.test(fragment) && parseRequestUri(lacksScheme ? `x:${main}` : main);
  if (!parts) fail(`${show(text)} is not an absolute URL or path`);
  return new Opaque(
    'url',
    lacksScheme ? { ...parts, scheme: '' } : parts,
    parts.scheme + text.slice(parts.scheme.length),
  );
}

function bytesOf(text: string): number[] {
  return text
    .split(/%([\da-f]{2})/i)
    .flatMap((part, i) => (i % 2 ? parseInt(part, 16) : Array.from(new TextEncoder().encode(part))));
}

function unescaped(text: string): string {
  return text.includes('%') ? new TextDecoder().decode(Uint8Array.from(bytesOf(text))) : text;
}

/** A path keeps the escapes that it was written with, unless it lacks one. */
function escapedPath(path: string): string {
  if (/^[-\w.~!$&'()*+,;=:@[\]%/]*$/.test(path)) return path;
  const escape = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return bytesOf(path)
    .map((byte) => (/[-\w.~$&+,/:;=@]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : escape(byte)))
    .join('');
}

function splitHost({ data }: UrlValue): { name: string; port: string } {
  const [, name = '', port = ''] = /^(.*?)(?::(\d*))?$/s.exec(unescaped(data.host))!;
  return { name: name.replace(/^\[(.*)\]$/s, '$1'), port };
}

/** Pairs that are ill-formed are left out. */
function queryOf({ data }: UrlValue): Dict {
  const query = new Map<string, string[]>();
  for (const pair of data.query.replaceAll('+', ' ').split('&')) {
    if (pair === '' || pair.includes(';') || BROKEN_ESCAPE.test(pair)) continue;
    const [, key = '', value = ''] = /^([^=]*)=?(.*)$/s.exec(pair)!.map(unescaped);
    if (!query.get(key)?.push(value)) query.set(key, [value]);
  }
  return query;
}

export const URLS: Library = {
  'url(string)': url,
  'isURL(string)': (text: string) => parseRequestUri(text) !== undefined,
  '.getScheme(url)': ({ data }: UrlValue) => data.scheme,
  '.getHost(url)': ({ data }: UrlValue) => unescaped(data.host),
  '.getHostname(url)': (value: UrlValue) => splitHost(value).name,
  '.getPort(url)': (value: UrlValue) => splitHost(value).port,
  '.getEscapedPath(url)': ({ data }: UrlValue) => escapedPath(data.path),
  '.getQuery(url)': queryOf,
};
