/** ConfigMaps and Secrets. No message here holds a value, or a parser's word on one. */
import type { ConfigMap, Secret, ServiceAccount } from 'kubeshape/input/core/v1';
import { byteLength } from '../../core/format.js';
import { entry, type Report } from '../../core/report.js';
import { decodedLength } from '../../go/encodings.js';
import { derElements, pemBlocks } from '../../go/pem.js';

type Values = Readonly<Record<string, string>>;

const MOST_BYTES = 1024 * 1024;
const ACCOUNT_NAME = 'kubernetes.io/service-account.name';

export function keysAreTextOrBinary({ data, binaryData }: ConfigMap, at: Report): void {
  if (!data) return;
  for (const key in binaryData) {
    if (Object.hasOwn(data, key)) at.refuse(['data', entry(key)], 'duplicate', 'is also a key of binaryData');
  }
}

export function configMapFits({ data, binaryData }: ConfigMap, at: Report): void {
  valuesFit(data ? 'data' : 'binaryData', data, binaryData, at);
}

export function secretFits({ stringData, data }: Secret, at: Report): void {
  valuesFit(data ? 'data' : 'stringData', stringData, data, at);
}

/** A text takes the place of an encoded value with the same key. */
function valuesFit(field: string, texts: Values = {}, encoded: Values = {}, at: Report): void {
  let length = 0;
  for (const key in texts) length += texts[key]!.length;
  for (const key in encoded) length += encoded[key]!.length;
  // A UTF-16 unit is at most three bytes, so most values need no measuring.
  if (length * 3 <= MOST_BYTES) return;
  let bytes = 0;
  for (const key in texts) bytes += byteLength(texts[key]!);
  for (const key in encoded) if (!Object.hasOwn(texts, key)) bytes += decodedLength(encoded[key]!);
  if (bytes > MOST_BYTES) at.refuse(field, 'too-long', `the values must be at most 1 MiB in all, not ${bytes} bytes`);
}

export function secretHasKeysOfItsType({ type, metadata, data, stringData }: Secret, at: Report): void {
  const has = (key: string): boolean => (stringData?.[key] ?? data?.[key]) !== undefined;
  const lacks = (key: string, unless = ''): void => {
    at.required([stringData && !data ? 'stringData' : 'data', entry(key)], `in a Secret of type ${type}${unless}`);
  };
  const needs = (key: string): void => {
    if (!has(key)) lacks(key);
  };
  switch (type) {
    case 'kubernetes.io/basic-auth':
      if (!has('username') && !has('password')) lacks('password', ', unless it has a username');
      break;
    case 'kubernetes.io/dockercfg':
      needs('.dockercfg');
      break;
    case 'kubernetes.io/dockerconfigjson':
      needs('.dockerconfigjson');
      break;
    case 'kubernetes.io/service-account-token':
      if (metadata?.annotations?.[ACCOUNT_NAME]) break;
      at.required(['metadata', 'annotations', entry(ACCOUNT_NAME)], `in a Secret of type ${type}`);
      break;
    case 'kubernetes.io/ssh-auth':
      if (!(stringData?.['ssh-privatekey'] ?? data?.['ssh-privatekey']?.trim()))
        lacks('ssh-privatekey', ', and not empty');
      break;
    case 'kubernetes.io/tls':
      needs('tls.crt');
      needs('tls.key');
      break;
  }
}

export function registryCredentialsAreJson({ type, data, stringData }: Secret, at: Report): void {
  if (type !== 'kubernetes.io/dockercfg' && type !== 'kubernetes.io/dockerconfigjson') return;
  const key = `.${type.slice(type.indexOf('/') + 1)}`;
  const [text, encoded] = [stringData?.[key], data?.[key]];
  if (text !== undefined) {
    if (!isJsonObject(text)) at.refuse(['stringData', entry(key)], 'format', 'must be a JSON object');
  } else if (encoded !== undefined && !isJsonObject(encoded, atob)) {
    at.refuse(['data', entry(key)], 'format', 'must be a JSON object, encoded once as base64');
  }
}

/** Go also reads `null` as an object. */
function isJsonObject(text: string, decode: (text: string) => string = String): boolean {
  try {
    const value: unknown = JSON.parse(decode(text));
    return typeof value === 'object' && !Array.isArray(value);
  } catch {
    return false;
  }
}

/** The server also tries whether the key is the certificate's. */
export function tlsPairIsPem({ type, data, stringData }: Secret, at: Report): void {
  if (type !== 'kubernetes.io/tls' || !at.wellFormed) return;
  for (const [key, block] of [
    ['tls.crt', 'CERTIFICATE'],
    ['tls.key', 'PRIVATE KEY'],
  ] as const) {
    const text = stringData?.[key] ?? (data?.[key] && atob(data[key]));
    if (
      text === undefined ||
      pemBlocks(text).some((one) => one.type.endsWith(block) && derElements(one.bytes).length > 0)
    )
      continue;
    const where = [stringData?.[key] === undefined ? 'data' : 'stringData', entry(key)];
    at.warn(where, 'suspicious', `holds no PEM "${block}" block, so nothing can serve TLS with it`);
  }
}

const ENFORCE_MOUNTABLE = 'kubernetes.io/enforce-mountable-secrets';

export function secretsAreNotEnforced({ metadata }: Partial<ServiceAccount>, at: Report): void {
  if (metadata?.annotations?.[ENFORCE_MOUNTABLE] !== undefined && at.minor >= 32) {
    at.warn(
      ['metadata', 'annotations', entry(ENFORCE_MOUNTABLE)],
      'deprecated',
      'is deprecated: keep Secrets apart by namespace',
    );
  }
}
