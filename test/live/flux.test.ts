import { delimiter } from 'node:path';
import { loadAll } from 'js-yaml';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { kustomize } from '../../cli/kustomize.js';
import { host } from '../../host/index.js';
import { condaPackages, kustomizeFolder } from '../../scripts/compare/conda.js';
import { inputsAt, manifestsIn } from '../../validators/project/index.js';
import { render } from '../../validators/project/kustomize/render.js';
import { flux, WEB } from '../support/project.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

beforeAll(() => {
  const tools = [kustomizeFolder(), condaPackages('flux', ['flux=2.8'])];
  vi.stubEnv('PATH', [...tools, process.env.PATH].join(delimiter));
});
afterAll(removeWorkspaces);

const configMap = (name, data, metadata = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}${metadata}}\ndata: ${JSON.stringify(data)}\n`;
const app = (lines, files = {}) => ({
  'app/kustomization.yaml': `resources: [web.yaml]\n${lines}`,
  'app/web.yaml': WEB,
  ...files,
});
const setReplicas = (count) =>
  `patches: [{target: {kind: Deployment}, patch: '[{"op": "add", "path": "/spec/replicas", "value": ${count}}]'}]`;
const component = {
  'part/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]\n${setReplicas(7)}`,
  'part/a.yaml': configMap('part', {}),
};
const VARIABLES = 'postBuild: {substitute: {WORD: "a b", PORT: "80", FLAG: "true", NONE: "", LINES: "a\\nb"}}';
const FORMS = [
  '${WORD}',
  '${PORT}',
  'x${PORT}',
  '${FLAG}',
  '${NONE}',
  '${LINES}',
  '${UNSET}',
  '${UNSET:=d}',
  '${UNSET:-d}',
  '${UNSET=d}',
  '${NONE:=d}',
  '${NONE=d}',
  '${PORT:=1}',
  '$PORT',
  '${PORT}${WORD}',
  'a: ${WORD}',
  'a\n${WORD}\n',
];

/** What Flux adds to mark an object as its own. */
function withoutOwner({ metadata: { labels = {}, ...metadata }, ...object }) {
  const others = Object.entries(labels).filter(([key]) => !key.startsWith('kustomize.toolkit.fluxcd.io/name'));
  return { ...object, metadata: { ...metadata, labels: Object.fromEntries(others) } };
}
const sorted = (objects) =>
  objects
    .map(withoutOwner)
    .sort((a, b) => `${a.kind} ${a.metadata.name}`.localeCompare(`${b.kind} ${b.metadata.name}`));

test.each([
  ['patches, beside those of the folder', setReplicas(3), app(setReplicas(2))],
  ["patches, before the folder's counts", setReplicas(3), app('replicas: [{name: web, count: 2}]')],
  [
    "components, before the folder's patches and prefix",
    'components: [../part]',
    app(`namePrefix: a-\n${setReplicas(2)}`, component),
  ],
  [
    'a component that may be missing',
    'components: [../part, ../none]\nignoreMissingComponents: true',
    app('', component),
  ],
  [
    'a namespace, a prefix and a suffix',
    'targetNamespace: b\nnamePrefix: b-\nnameSuffix: -b',
    app('namespace: a\nnamePrefix: a-'),
  ],
  ['an empty folder', '', { 'app/README.md': '' }],
  ['an image', 'images: [{name: nginx, newTag: "2"}]', app('images: [{name: nginx, newName: other, newTag: "1"}]')],
  ['common metadata', 'commonMetadata: {labels: {a: b}, annotations: {c: d}}', app('labels: [{pairs: {a: x, e: f}}]')],
  [
    'generators, with files outside the folder',
    'targetNamespace: b',
    app('configMapGenerator: [{name: a, files: [../a.txt, b=../a.txt]}]', { 'a.txt': 'a' }),
  ],
  [
    'each form of variable',
    VARIABLES,
    { 'app/a.yaml': configMap('a', Object.fromEntries(FORMS.map((form, i) => [`k${i}`, form]))) },
  ],
  [
    'an object that opts out',
    VARIABLES,
    {
      'app/a.yaml': configMap(
        'a',
        { a: '${PORT}' },
        ', annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}',
      ),
    },
  ],
  [
    'a folder with no kustomization',
    'namePrefix: a-',
    {
      'app/a.yml': configMap('a', {}),
      'app/b.json': configMap('b', {}),
      'app/deep/er/c.yaml': configMap('c', {}),
      'app/own/kustomization.yaml': 'resources: [d.yaml]',
      'app/own/d.yaml': configMap('d', {}),
      'app/own/e.yaml': configMap('e', {}),
    },
  ],
])('the objects are those that Flux builds, with %s', async (_name, lines, files) => {
  const project = workspace(
    { '.git/HEAD': '', 'sync.yaml': flux('./app', `interval: 1m\nprune: true\n${lines}`), kubeconfig: '', ...files },
    { linked: false },
  );
  const { builds } = await render(inputsAt([project.path('sync.yaml')], host), host, kustomize, []);
  const ours = builds.flatMap((build) => Array.from(manifestsIn(build, host), ({ object }) => object));
  const flags = ['--path', './app', '--kustomization-file', 'sync.yaml', '--dry-run', '--kubeconfig', 'kubeconfig'];
  const { stdout, stderr } = project.run('flux', ['build', 'kustomization', 'apps', ...flags]);
  expect(stderr).toBe('');
  expect(sorted(ours)).toEqual(sorted(loadAll(stdout).filter(Boolean)));
});
