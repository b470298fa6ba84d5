/** Bodies in YAML, and JSON that needs a closer look. It is loaded when the first comes. */
import * as yaml from 'js-yaml';
import { toIssue } from '../validators/core/findings.js';
import { documentsOf } from '../validators/yaml/documents.js';
import { Library } from '../validators/yaml/library.js';
import { parse } from '../validators/yaml/parse.js';

export { toYaml } from '../validators/yaml/write.js';

const LIBRARY = new Library(() => yaml);

/** The first document that has a value, which is all that a server reads. */
export function parseYaml(text: string): { value: unknown; duplicates: string[] } {
  for (const document of documentsOf([text], Infinity)) {
    const { value, losses } = parse(document, LIBRARY);
    if (value === null || value === undefined) continue;
    const repeated = losses.filter(({ path }) => path?.length);
    return {
      value,
      duplicates: repeated.map(({ path, code, message }) => toIssue({ steps: path!, code, message }).field),
    };
  }
  throw new Error('it is empty');
}
