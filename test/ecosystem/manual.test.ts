import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { compileExamples, examplesIn, outputOf } from '../support/manual.js';
import { removeWorkspaces } from '../support/workspace.js';
import { projectWith } from './packages.js';

afterAll(removeWorkspaces);

test('the examples of docs/ecosystem.md compile, and those that need no cluster print what it shows', () => {
  const { files, programs } = examplesIn('docs/ecosystem.md');
  const project = projectWith(['@pulumi', 'cdk8s', 'constructs', 'hono', '@hono'], files);
  project.link('node_modules/@kubernetes', join(ROOT, 'node_modules/@kubernetes'));
  expect(compileExamples(project, programs)).toBe('');
  for (const program of programs.filter(({ output }) => output))
    expect(outputOf(project, program)).toBe(program.output);
});
