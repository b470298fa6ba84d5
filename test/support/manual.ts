/** The examples in a page of the manual. A line that ends in `// → text` prints that text. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../generator/paths.js';

export function examplesIn(page) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const blocks = (language) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
  const files = blocks('yaml').flatMap(
    (code) =>
      /^# (\S+\.yaml)\n/
        .exec(code)
        ?.slice(1)
        .map((path) => [path, code]) ?? [],
  );
  // A block that imports nothing is an excerpt.
  const programs = blocks('ts')
    .filter((code) => code.startsWith('import '))
    .map((code, i) => ({
      name: `example${i}.ts`,
      code,
      output: [...code.matchAll(/\/\/ → (.*\n)/g)].map(([, line]) => line).join(''),
    }));
  const commands = blocks('console').map((block) => {
    const [command, ...output] = block.split('\n');
    return { args: command.replace('$ npx kubeshape ', '').split(' '), output: output.join('\n') };
  });
  const sources = programs.map(({ name, code }) => [name, code]);
  return {
    files: Object.fromEntries([['package.json', { type: 'module' }], ...files, ...sources]),
    programs,
    commands,
  };
}

/** What the compiler says against the programs, which it writes to `out`. */
export function compileExamples(project, programs) {
  project.link('node_modules/@types', join(ROOT, 'node_modules/@types'));
  const settings = { noEmit: false, rootDir: '.', outDir: 'out', types: ['node'], skipLibCheck: true };
  return project.compile(
    programs.map(({ name }) => name),
    settings,
  );
}

export function outputOf(project, { name }) {
  const { stdout, stderr } = project.run(process.execPath, [join('out', name.replace(/ts$/, 'js'))]);
  return stdout + stderr;
}
