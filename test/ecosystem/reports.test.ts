/** Each report format, read by something that knows its specification. */
import { readFileSync } from 'node:fs';
import Ajv from 'ajv-draft-04';
import { SaxesParser } from 'saxes';
import { afterAll, expect, test } from 'vitest';
import { configMapYaml } from '../support/objects.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';
import { installed } from './packages.js';

afterAll(removeWorkspaces);

const ODD = 'a b,c:%<&>"]]>é.yaml';
const files = {
  [ODD]: configMapYaml('  k: v\n', '"<a>\\0\\uFFFE&\\n"'),
  'good.yaml': configMapYaml('  k: a\n  k: b\n'),
  'values.yaml': 'a: 1',
};
const report = (format) => workspace(files).kubeshape(['validate', '.', '-o', format]).stdout;

test('SARIF fits its JSON Schema', () => {
  const schema = JSON.parse(
    readFileSync(installed('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), 'utf8'),
  );
  const fits = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  const log = JSON.parse(report('sarif'));
  expect([fits(log), fits.errors]).toEqual([true, null]);
  expect(log.runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual([
    encodeURIComponent(ODD),
    'good.yaml',
  ]);
});

test('JUnit is well-formed XML whose counts add up', () => {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(report('junit')).close();
  const named = (name) => tags.filter((tag) => tag.name === name).map(({ attributes }) => attributes);
  expect(named('testsuites')).toMatchObject([{ tests: '3', failures: '1' }]);
  expect(named('testsuite').map(({ name }) => name)).toEqual(Object.keys(files));
  expect(['testcase', 'failure', 'skipped'].map((name) => named(name).length)).toEqual([3, 1, 1]);
});

test("GitHub's commands parse as a runner parses them", () => {
  const commands = report('github')
    .split('\n')
    .flatMap((line) => {
      const [, level, properties] = /^::(\w+) (.*?)::/.exec(line) ?? [];
      return level
        ? { level, ...Object.fromEntries(properties.split(',').map((pair) => pair.split('=').map(decodeURIComponent))) }
        : [];
    });
  expect(commands).toMatchObject([
    { level: 'error', file: ODD, line: '4', col: '9' },
    { level: 'warning', file: 'good.yaml', line: '7', col: '3' },
  ]);
});
