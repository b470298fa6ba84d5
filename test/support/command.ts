import { workspace } from './workspace.js';

/** A file of several objects. */
export const stream = (...objects) => objects.map((object) => JSON.stringify(object)).join('\n---\n');

/** Runs `validate` on 1.34. Each result is `file status`, then `code field` for each issue and `~code field` for each warning. */
export function validated(files, args, project = workspace(files)) {
  const { status, stdout, stderr } = project.kubeshape(['validate', '-k', '1.34', '-o', 'json', ...args]);
  const { results = [], details } = stdout ? JSON.parse(stdout) : {};
  const said =
    (mark) =>
    ({ code, field }) =>
      `${mark}${code} ${field}`.trim();
  const lines = results.map((one) =>
    [`${one.file} ${one.status}`, ...one.issues.map(said('')), ...one.warnings.map(said('~'))].join(', '),
  );
  const messages = results.flatMap(({ issues }) => issues.map(({ message }) => message));
  return { status, lines, messages, details, stderr };
}
