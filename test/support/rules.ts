import { describe, expect, test } from 'vitest';
import { loadSubject } from '../../scripts/compare/subject.js';

const { validate } = loadSubject();

/** A copy of `base` with values set at paths such as `spec.containers.0.name`; `undefined` removes one. */
export function changed(base, changes) {
  const object = structuredClone(base);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split('.');
    const last = keys.pop()!;
    const parent = keys.reduce((node, key, i) => (node[key] ??= /^\d+$/.test(keys[i + 1] ?? last) ? [] : {}), object);
    if (value === undefined) delete parent[last];
    else parent[last] = structuredClone(value);
  }
  return object;
}

/** A result as `ok`, as `code field` for each issue, or as `warns code field` for each warning of a valid object. */
export function outcome(result) {
  const found = result.ok ? result.warnings : result.issues;
  return found.map(({ code, field }) => `${result.ok ? 'warns ' : ''}${code} ${field}`.trim()).join(', ') || 'ok';
}

/** Tests rows of `[name, changes to base, outcome, options]`. The release is 1.34 unless the options name another. */
export function verdicts(title, base, rows) {
  describe(title, () => {
    test.each(rows.map(([name, changes, expected, options = {}]) => [name, changes, expected, options]))(
      '%s',
      (_name, changes, expected, options) => {
        expect(outcome(validate(changed(base, changes), { kubernetes: '1.34', ...options }))).toBe(expected);
      },
    );
  });
}
