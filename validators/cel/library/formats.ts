/** `format.dns1123Label().validate(text)` and the like. The reasons that they give are in our words. */

import { conforms, type Format } from '../../core/format.js';
import { dnsLabel, dnsSubdomain, labelValue, letterFirstDnsLabel, qualifiedName } from '../../formats/names.js';
import { stringFormat } from '../../formats/openapi.js';
import type { Library } from '../functions.js';
import { NONE, Opaque, optional } from '../values.js';

/** The server overlooks a trailing dash, and with it the character before. */
function startOf(format: Format): Format {
  return {
    expected: `the start of ${format.expected}`,
    test: (text) => conforms(text.length > 1 && text.endsWith('-') ? `${text.slice(0, -2)}a` : text, format),
  };
}

const NAMED = new Map(
  Object.entries({
    dns1123Label: dnsLabel,
    dns1123Subdomain: dnsSubdomain,
    dns1035Label: letterFirstDnsLabel,
    dns1123LabelPrefix: startOf(dnsLabel),
    dns1123SubdomainPrefix: startOf(dnsSubdomain),
    dns1035LabelPrefix: startOf(letterFirstDnsLabel),
    qualifiedName,
    labelValue,
    ...Object.fromEntries(['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [name, stringFormat(name)!])),
  }).map(([name, format]) => [name, new Opaque('format', format)]),
);

export const FORMATS: Library = {
  ...Object.fromEntries(Array.from(NAMED, ([name, format]) => [`format.${name}()`, () => format])),
  'format.named(string)': (name: string) => optional(NAMED.get(name)),
  '.validate(format, string)': ({ data }: Opaque<Format>, text: string) =>
    conforms(text, data) ? NONE : optional([`must be ${data.expected}`]),
};
