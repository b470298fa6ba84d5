/** Each reading here is what kubectl 1.34 makes of the text. */
import fc from 'fast-check';
import * as yaml from 'js-yaml';
import { validateYaml } from 'kubeshape/yaml';
import { describe, expect, test } from 'vitest';
import { decoded } from '../../../validators/yaml/decode.js';
import { documentsOf } from '../../../validators/yaml/documents.js';
import { Library } from '../../../validators/yaml/library.js';
import { manifestsOf } from '../../../validators/yaml/manifests.js';
import { configMapYaml } from '../../support/objects.js';

const read = (text) =>
  [...documentsOf([text])]
    .flatMap((document) => manifestsOf(document, new Library(() => yaml)))
    .map(({ object }) => object);
const found = (text) =>
  validateYaml(text)
    .flatMap((result) => [...(result.issues ?? []), ...result.warnings])
    .map(({ code, line, column, message }) => `${code} ${line}:${column} ${message}`);
const json = (name) => JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });

test.each([
  ['yes', true],
  ['Off', false],
  ['n', false],
  ['yEs', 'yEs'],
  ['~', null],
  ['0644', 420],
  ['0o17', 15],
  ['089', 89],
  ['0x1f', 31],
  ['1_000', 1000],
  ['1e3', 1000],
  ['+.5', 0.5],
  ['.5_0', 0.5],
  ['1:30', '1:30'],
  ['2001-01-01', '2001-01-01'],
  ['1e400', '1e400'],
  ['=', '='],
  ['!!str 1', '1'],
  ['!other 1', '1'],
  ['!!binary aGk=', 'hi'],
])('the scalar %s', (text, value) => {
  expect(read(`a: ${text}`)).toEqual([{ a: value }]);
});

test.each([
  ['keys that are not strings', '{on: a, 0x10: b, 1.10: c}', { true: 'a', 16: 'b', 1.1: 'c' }],
  ['a merge, then an override', 'a: &a {x: 1, z: 1}\nb:\n  <<: *a\n  x: 2', { a: { x: 1, z: 1 }, b: { x: 2, z: 1 } }],
  ['an alias as a key', 'a: &a x\n*a: 1\nb:\n  *a:\n    c: 2', { a: 'x', x: 1, b: { x: { c: 2 } } }],
  ['an override, then a merge', 'x: 2\n<<: {x: 1}', { x: 1 }],
  ['a list of merges', '<<: [{x: 1}, {x: 2}]', { x: 1 }],
  ['two merges', '<<: {x: 1}\n<<: {x: 2}', { x: 2 }],
  ['a dash alone in a flow', 'x: [apply, -f, -]\nz: {a: -}', { x: ['apply', '-f', '-'], z: { a: '-' } }],
  ['an escaped apostrophe', `x: "it\\'s"\nz: it\\'s`, { x: "it's", z: "it\\'s" }],
  ['an empty item in an inner list', 'x:\n- -\n- b', { x: [[null], 'b'] }],
  ['a colon at the end of a word in a flow', 'x: [a:]', { x: ['a:'] }],
  ['a comment right after a block header', 'x: |#note\n  a\n', { x: 'a\n' }],
  ['an escaped slash in JSON', '{"x": "a\\/b"}', { x: 'a/b' }],
  ['a repeated key', 'x: 1\nx: 2', { x: 2 }],
  ['a tab within a block scalar', 'x: |\n  a\n  \tb\n', { x: 'a\n\tb\n' }],
])('%s', (_name, text, value) => {
  expect(read(text)).toEqual([value]);
});

describe('streams', () => {
  const [a, b] = [configMapYaml('', 'a'), configMapYaml('', 'b')];
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  test.each([
    ['empty documents', `---\n# nothing\n---\n${a}--- # next\n\n---\n${b}...\n`],
    ['CRLF', `${a}---\n${b}`.replaceAll('\n', '\r\n')],
    ['a byte order mark on each joined file', `\uFEFF${a}---\n\uFEFF${b}`],
    ['UTF-16 LE', utf16(`${a}---\n${b}`)],
    ['UTF-16 BE', utf16(`${a}---\n${b}`).swap16()],
    ['concatenated JSON', json('a') + json('b')],
    ['a List', `{"apiVersion": "v1", "kind": "List", "items": [${json('a')}, ${json('b')}]}`],
    ['a typed list', 'apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n- metadata: {name: b}'],
  ])('%s', (_name, text) => {
    expect(validateYaml(text).map(({ value, warnings }) => [value?.metadata.name, ...warnings])).toEqual([
      ['a'],
      ['b'],
    ]);
  });

  test('a broken document does not hide the others', () => {
    expect(validateYaml(`${a}---\n[\n---\n${b}`).map(({ ok }) => ok)).toEqual([true, false, true]);
  });

  test('the documents are the same wherever the bytes are cut', () => {
    const bytes = Buffer.from(
      `${json('é')}\n${json('}')}\n---\n${a}--- #\n${configMapYaml('  k: |\n    ---\n    🍞\n')}`,
    );
    const documents = (chunks) => [...documentsOf(decoded(chunks))];
    const property = fc.property(fc.uniqueArray(fc.integer({ min: 2, max: bytes.length })), (cuts) => {
      const ends = [0, ...cuts.sort((x, y) => x - y), bytes.length];
      expect(documents(ends.slice(1).map((end, i) => bytes.subarray(ends[i], end)))).toEqual(documents([bytes]));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test.each([
  ['a boolean word', '  k: no\n', /^type 6:6 .*`no` is read as a boolean; quote it/],
  ['a tab', '\tk: v\n', /^syntax 6:1 a tab/],
  ['a tab on an empty line', '  k: v\n\t\n', /^syntax 7:1 a tab/],
  ['a non-breaking space', '\u00a0\u00a0k: v\n', /^unknown-field 6:\d .*non-breaking space/],
  ['a template', '  k: {{ .Values.k }}\n', /^syntax 6:6 .*unrendered/],
  ['a template with logic', '  k: v\n{{- if .Values.more }}\n  l: v\n{{- end }}\n', /^syntax 7:1 .*unrendered/],
  [
    'a fault below a template that is text',
    '  k: |\n    a: {{ $x }}\n    \tb\n  l: a: b\n',
    /^syntax 9:7 .*lacks its quotes/,
  ],
  ['a separator after a lone carriage return', '  k: v\r---\rk: v', /^syntax .*LF or CRLF/],
  ['a Markdown fence', '  k: v\n```\n', /^syntax 7:1 .*Markdown/],
  ['a wildcard', '  k: *.example.com\n', /^syntax 6:\d+ .*must be quoted/],
  ['a control character', '  k: "â\u0080"\n', /^syntax 6:8 .*U\+0080/],
  ['a dot in an anchor', '  k: &a.b v\n', /^syntax 6:6 .*anchor/],
  ['a question mark in a flow', '  {k: a?b}\n', /^syntax 6:8 .*quoted/],
  ['a colon without a space', '  {k:{l: v}}\n', /^syntax 6:5 .*space must follow/],
  ['an escaped slash', '  k: "a\\/b"\n', /^syntax 6:8 .*escape/],
  ['escaped surrogates', '  k: "\\ud83d\\ude00"\n', /^syntax 6:7 .*surrogates/],
  ['a tab after a dash', '  k:\n  -\tv\n', /^syntax 7:4 a tab/],
  ['a repeated key', '  k: a\n  k: b\n', /^data-loss 7:3 /],
  ['an override above a merge', '  k: a\n  <<: {k: b}\n', /^data-loss 6:3 /],
  ['a missing separator', `  k: v\n${configMapYaml()}`, /^data-loss 7:1 .*"---" missing/],
  ['text after an end marker', '  k: v\n...\nmore: 1\n', /^data-loss 7:1 /],
])('%s is named and located', (_name, data, expected) => {
  expect(found(configMapYaml(data))[0]).toMatch(expected);
});

test('a List without items is not empty but invalid', () => {
  expect(found('apiVersion: v1\nkind: List\nitem: []')).toEqual([expect.stringMatching(/^required 1:1 /)]);
  expect(validateYaml('apiVersion: v1\nkind: List\nitems: []')).toEqual([]);
});

test('an issue in a later document or in a List is located in the whole text', () => {
  const list = 'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: ConfigMap\n  metadata: {name: A}\n';
  expect(found(`${configMapYaml()}---\n${list}`)).toEqual([expect.stringMatching(/^format 13:20 /)]);
});

test.each([
  [
    'an alias bomb',
    Array.from({ length: 30 }, (_, i) => `a${i}: &a${i} [${i ? `*a${i - 1}, *a${i - 1}` : 'x'}]`).join('\n'),
  ],
  ['a cyclic alias', 'a: &a [*a]'],
  ['deep flow nesting', '['.repeat(200_000)],
  ['deep block nesting', `${'- '.repeat(200_000)}x`],
  ['an oversized document', `a: ${'x'.repeat(11 * 2 ** 20)}`],
  ['too many values', `a: [${'1,'.repeat(500_000)}]`],
  ['too many values in JSON', JSON.stringify({ a: Array(500_000).fill(1) })],
])('%s is refused as too large, and the next document is read', (_name, text) => {
  expect(validateYaml(`${text}\n---\n${configMapYaml()}`).map(({ issues }) => issues?.[0].code)).toEqual([
    'too-large',
    undefined,
  ]);
});

test('the last value of an object in indented JSON is quoted without its line end', () => {
  const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { k: 1 } };
  expect(found(JSON.stringify(object, null, 2))[0]).toContain('`1` is read as a number');
});

test('a directive is refused', () => {
  expect(found(`%YAML 1.1\n---\n${configMapYaml()}`)[0]).toMatch(/^syntax 1:1 .*directive/);
});

describe('a long List', () => {
  const items = ['a', 'B', 'c'].map((name) => ({ ...JSON.parse(json(name)), data: { k: 'x:"]}\\\n- y' } }));
  const list = { apiVersion: 'v1', items, kind: 'List', metadata: {} };
  const objects = (text, longestWhole) =>
    [...documentsOf(text.match(/[^]{1,7}/g), longestWhole)]
      .flatMap((document) => manifestsOf(document, new Library(() => yaml)))
      .map(({ object }) => object);

  test.each([
    ['JSON', JSON.stringify(list)],
    ['indented JSON', JSON.stringify(list, null, 4)],
    ['YAML as kubectl writes it', yaml.dump(list, { noArrayIndent: true })],
    ['indented YAML', yaml.dump(list)],
  ])('in %s is read an item at a time', (_name, text) => {
    expect([...documentsOf([text], text.length / 2)].length).toBeGreaterThan(items.length);
    expect(objects(`${text}\n---\n${json('d')}`, text.length / 2)).toEqual([...items, JSON.parse(json('d'))]);
  });

  test('may be longer than a document can, and its faults are located', () => {
    const item = (name) => `- ${JSON.stringify({ ...JSON.parse(json(name)), data: { k: 'x'.repeat(200_000) } })}\n`;
    const text = `apiVersion: v1\nitems:\n${Array.from({ length: 180 }, (_, i) => item(`a${i}`)).join('')}${item('B')}kind: List\n`;
    expect(found(text)).toEqual([expect.stringMatching(/^format 183:/)]);
  });
});
