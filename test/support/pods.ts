import { changed, verdicts } from './rules.js';

export const app = { name: 'app', image: 'app' };
export const helper = { name: 'helper', image: 'helper' };

const metadata = { name: 'web' };
export const pod = { apiVersion: 'v1', kind: 'Pod', metadata, spec: { containers: [app] } };
const template = { apiVersion: 'v1', kind: 'PodTemplate', metadata, template: { spec: pod.spec } };

/** The options for a release. */

/** As `verdicts`, with changes and fields named from the value at `path`. */
function verdictsWithin(base, path) {
  const field = path.replace(/\.(\d+)/g, '[$1]');
  const within = (changes) => Object.fromEntries(Object.entries(changes).map(([key, to]) => [`${path}.${key}`, to]));
  return (title, rows, shared = {}) =>
    verdicts(
      title,
      changed(base, within(shared)),
      rows.map(([name, changes, expected, options]) => [
        name,
        within(changes),
        expected.replace(/(?<=\w )(?!warns )(?=\S+(?:, |$))/g, `${field}.`),
        options,
      ]),
    );
}

export const specVerdicts = verdictsWithin(pod, 'spec');
export const containerVerdicts = verdictsWithin(pod, 'spec.containers.0');
export const templateVerdicts = verdictsWithin(template, 'template');
