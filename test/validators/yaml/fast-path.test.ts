import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { ROOT } from '../../../generator/paths.js';
import { readFastPath } from '../../../validators/yaml/fast-path.js';
import { Library } from '../../../validators/yaml/library.js';
import { Outline } from '../../../validators/yaml/outline.js';
import { kubectlSchema } from '../../../validators/yaml/schema.js';

const numRuns = Number(process.env.RUNS ?? 20_000);

const schema = kubectlSchema(yaml);

const library = new Library(() => yaml);

/** All that an issue learns of its place, for each path of a value. */
function placesIn(root, outline, text, path = []) {
  const { key, value, exact } = outline.find(path);
  const written = value.kind === 'scalar' && [value.start, value.value, text.slice(value.start, value.end).trimEnd()];
  const members = Array.isArray(root)
    ? [...root.entries()]
    : Object.entries(typeof root === 'object' ? (root ?? {}) : {});
  return [
    key.start,
    exact,
    written,
    ...members.map(([step, member]) => placesIn(member, outline, text, [...path, step])),
  ];
}

/** Checks that the shortcut gives js-yaml's reading and places or none, and returns the share of the texts that it read. */
function shareRead(texts) {
  const read = texts.filter((text) => {
    const outline = new Outline(text);
    const value = readFastPath(text, outline);
    if (!value) return false;
    const theirs = library.readOutlined(text, { isJson: false, anchors: undefined }).outline;
    expect([value, placesIn(value, outline, text)], JSON.stringify(text)).toEqual([
      yaml.load(text, { schema }),
      placesIn(value, theirs, text),
    ]);
    return true;
  });
  return read.length / texts.length;
}

const sample = (arbitrary, count = numRuns) => fc.sample(arbitrary, { seed: 1, numRuns: count });
const PIECES = [
  'a',
  'b c',
  '1',
  'no',
  '~',
  'é',
  ' ',
  '  ',
  '\n',
  '\n  ',
  '\n\n ',
  ':',
  ': ',
  '- ',
  '-',
  '#',
  ' #',
  '"',
  "'",
  "''",
  '\\n',
  '\\',
  '|',
  '|-',
  '>',
  '>-',
  '|\n  ',
  '[',
  ']',
  '{',
  '}',
  ',',
  '?',
  '&a',
  '*a',
  '!',
  '<<',
  '...',
  '%',
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));

test('the manifests in test/seeds', () => {
  const folder = join(ROOT, 'test/seeds');
  const files = readdirSync(folder).filter((file) => file.endsWith('.yaml'));
  expect(
    shareRead(files.flatMap((file) => readFileSync(join(folder, file), 'utf8').split(/^(?=---)/m))),
  ).toBeGreaterThan(0.5);
});

test('values as a YAML library writes them', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.dictionary(fc.constantFrom('a', 'b.c/d', 'e-f'), tie('value'), { minKeys: 1 }),
    value: fc.oneof(
      { maxDepth: 3 },
      noise,
      fc.lorem({ maxCount: 9 }),
      fc.integer(),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('tree'),
    ),
  }));
  const style = fc.record({
    indent: fc.constantFrom(1, 2, 4),
    noArrayIndent: fc.boolean(),
    lineWidth: fc.constantFrom(-1, 20),
    flowLevel: fc.constantFrom(-1, 2),
  });
  expect(
    shareRead(sample(fc.tuple(tree, style), numRuns / 10).map(([value, options]) => yaml.dump(value, options))),
  ).toBeGreaterThan(0.5);
});

test('lines put together at random', () => {
  const head = fc.constantFrom(
    'a:',
    'b: ',
    'c: ',
    '"d": ',
    'e: |',
    'f: >-',
    "g: 'x",
    'h: [x, ',
    'i: {j: ',
    '- ',
    '- k: ',
    '-',
    '',
    '',
    '# ',
  );
  const line = fc.tuple(
    fc.constantFrom('', '', ' ', '  ', '  ', '    '),
    head,
    fc.oneof(fc.constantFrom('', 'x', "x'", 'x]', 'x}'), noise),
  );
  const text = fc.tuple(
    fc.constantFrom('z:', 'z: ', 'z: x', 'z: |', 'z: >', "z: 'x", 'z:\n- '),
    fc.array(line, { maxLength: 4 }),
    fc.constantFrom('', '\n'),
  );
  const texts = sample(text).map(
    ([first, lines, end]) => [first, ...lines.map((parts) => parts.join(''))].join('\n') + end,
  );
  expect(shareRead(texts)).toBeGreaterThan(0.1);
});
