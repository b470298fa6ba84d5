/** The tests of the strict types that every compiler must pass. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { errorsIn, MISTAKES } from './mistakes.js';
import { workspace } from './workspace.js';

const LIBRARIES = join(ROOT, 'test/generator/libraries');

export function testStrictTypes(settings = {}) {
  test('each mistake gets one short error, which points at its field and states the rule', () => {
    const errors = errorsIn(
      MISTAKES.map(({ wrong }) => wrong),
      settings,
    );
    expect(errors).toEqual(MISTAKES.map(({ at, says }) => ({ at, message: expect.stringContaining(says) })));
    expect(
      errors.filter(({ message }) => message.length > 450 || /type '(?:undefined|never)'\.$/.test(message)),
    ).toEqual([]);
  });

  test('manifest libraries in several styles compile without a cast, and can be declared', () => {
    const files = readdirSync(LIBRARIES).map((name) => [name, readFileSync(join(LIBRARIES, name), 'utf8')]);
    expect(files.filter(([, text]) => /\bas (?!const\b)\w+[\])>;,]/.test(text))).toEqual([]);
    const project = workspace({ 'package.json': { type: 'module' }, ...Object.fromEntries(files) });
    project.link('node_modules/@types', join(ROOT, 'node_modules/@types'));
    const declaring = { noEmit: false, declaration: true, emitDeclarationOnly: true, outDir: 'out', rootDir: '.' };
    expect(project.compile(['*.ts'], { types: ['node'], skipLibCheck: true, ...declaring, ...settings })).toBe('');
  });
}
