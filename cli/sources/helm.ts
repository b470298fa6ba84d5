import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The `templates` folder of a Helm chart that a file lies in. */
export function chartTemplatesOf(file: string): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === 'templates' && existsSync(join(dirname(folder), 'Chart.yaml'))) return folder;
  }
  return undefined;
}
