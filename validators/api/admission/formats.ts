import { conforms, type Format } from '../../core/format.js';
import { dnsSubdomain } from '../../formats/names.js';
import { parseRequestUri } from '../../go/urls.js';

export const webhookName: Format = {
  expected: 'a lower-case DNS name of at least three parts, such as "pods.example.com"',
  maxLength: 253,
  pattern: /^(?=[^.]*\.[^.]*\.)[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/,
};

export const webhookUrl: Format = {
  expected: 'a URL of the form "https://host[:port][/path]", with no user, query or fragment',
  // An empty query or fragment counts as none.
  pattern: /^[Hh][Tt][Tt][Pp][Ss]:\/\/[^/?#@]+(?:\/[^?#]*)?\??#?$/,
  test: (text) => parseRequestUri(text.replace(/#$/, '')) !== undefined,
};

export const webhookPath: Format = {
  expected: 'a path that starts with "/" and whose parts are lower-case DNS names, such as "/validate/pods"',
  test: (text) => {
    const [first, ...parts] = text.replace(/\/$/, '').split('/');
    return first === '' && parts.every((part) => conforms(part, dnsSubdomain));
  },
};

/** The server reads it as JSONPath, of which this is the part that fails on a path that is mistyped. */
export const fieldReference: Format = {
  expected: 'the path of a field, such as "spec.validations[0].expression"',
  test: (text) => {
    const [start = ''] = text.trim().split(/(?<=.)[.[]|\s/);
    return /^[-+\d]/.test(start)
      ? /^[-+]?\d+(?:\.\d*)?(?![\d.])(?:$|[A-Za-z_ ])/.test(text.trim())
      : /^[\w.$@['"]/.test(start);
  },
};
