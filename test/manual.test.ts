import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../generator/paths.js';
import { compileExamples, examplesIn, outputOf } from './support/manual.js';
import { removeWorkspaces, workspace } from './support/workspace.js';

afterAll(removeWorkspaces);

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((page) => `docs/${page}`),
];

// The examples of docs/ecosystem.md need other packages, and are among the ecosystem's tests.
const withExamples = PAGES.filter(
  (page) => page !== 'docs/ecosystem.md' && /^```(?:console\n|ts\nimport )/m.test(read(page)),
);

test.each(withExamples)('the examples of %s compile, and print what it shows', (page) => {
  const { files, programs, commands } = examplesIn(page);
  const project = workspace(files);
  project.link('examples', join(ROOT, 'examples'));
  for (const { args, output } of commands) expect(project.kubeshape(args).stdout).toBe(output);
  if (programs.length > 0) expect(compileExamples(project, programs)).toBe('');
  for (const program of programs) expect(outputOf(project, program)).toBe(program.output);
});

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('docs/issues.md explains every code', () => {
  const codes = [...read('validators/core/issue.ts').matchAll(/[|=]\s+'([a-z-]+)'/g)].map(([, code]) => code);
  expect(codes.filter((code) => !read('docs/issues.md').includes(`| \`${code}\` |`))).toEqual([]);
});

test('the manual names every flag', () => {
  const manual = PAGES.map(read).join('');
  const flags = [...read('cli/help.ts').matchAll(/^ +(?:-\w, )?(--[a-z-]+)/gm)].map(([, flag]) => flag);
  expect(flags.filter((flag) => !manual.includes(`\`${flag}`))).toEqual([]);
});
