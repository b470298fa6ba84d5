/** Users keep JSON reports, and programs that read them. Each one here is as a release wrote it: never update one. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { removeWorkspaces, workspace } from '../../support/workspace.js';

afterAll(removeWorkspaces);

const read = (file) => readFileSync(join(import.meta.dirname, file), 'utf8');
/** The wording may change. */
const anyWording = (key, value) => (key === 'message' || key === 'reason' ? expect.any(String) : value);

test("today's report has all that one of format 1 had", () => {
  const args = ['validate', 'input.yaml', '-k', '1.34', '--ignore-unknown-kinds', '-o', 'json'];
  const { stdout } = workspace({ 'input.yaml': read('input.yaml') }).kubeshape(args);
  expect(JSON.parse(stdout)).toMatchObject(JSON.parse(read('format-1.json'), anyWording));
});
