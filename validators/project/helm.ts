import type { Host } from './host.js';

/** The `templates` folder of a Helm chart that a file lies in. */
export function chartTemplatesOf(
  file: string,
  { path: { basename, dirname, join }, exists }: Host,
): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === 'templates' && exists(join(dirname(folder), 'Chart.yaml'))) return folder;
  }
  return undefined;
}
