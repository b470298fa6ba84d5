/** Trees that kustomize builds for `--sources`. They are tested with a recording of it, and in test/live with the real one. */
import { describe, expect, test } from 'vitest';
import type { Kustomize } from '../../../validators/project/index.js';
import { widget, widgetCrd } from '../../support/objects.js';
import { flux, judgedSources, WEB } from '../../support/project.js';
import { reportOn } from '../../support/reports.js';

const base = (text = WEB, more = '') => ({
  'base/kustomization.yaml': `resources: [web.yaml]\n${more}`,
  'base/web.yaml': text,
});
/** The lines start at line 2 of prod/kustomization.yaml. */
export const prod = (lines, files = {}, text = WEB) => ({
  ...base(text),
  'prod/kustomization.yaml': `resources: [../base]\n${lines}`,
  ...files,
});
const HEAD = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n';
/** The lines start at line 8. */
const containers = (lines) =>
  `${HEAD}spec:\n  template:\n    spec:\n      containers:\n${lines.replace(/^/gm, '        ')}\n`;
/** The first operation is on line 5 of the kustomization. */
const operations = (...lines) =>
  `patches:\n  - target: {kind: Deployment}\n    patch: |\n${lines.map((line) => `      - ${line}\n`).join('')}`;
const patched = (patch, text = WEB) => prod('patches: [{path: p.yaml}]', { 'prod/p.yaml': patch }, text);
/** The lines start at line 4 of prod/t.yaml. */
const transformed = (kind, lines) =>
  prod('transformers: [t.yaml]', {
    'prod/t.yaml': `apiVersion: builtin\nkind: ${kind}\nmetadata: {name: t}\n${lines}`,
  });
const CONTAINERS = '/spec/template/spec/containers';
export const THREE = WEB.replace('replicas: 1', 'replicas: three');
const NO_IMAGE = WEB.replace('          image: nginx\n', '');

export function testBuiltTrees(kustomize: Kustomize) {
  const judged = (files, config?) => judgedSources(files, kustomize, config);

  describe('what kustomize builds is what is judged', () => {
    test.each([
      ['a patch completes its base', patched(containers('- {name: web, image: a}'), NO_IMAGE)],
      ['labels make a selector', prod('commonLabels: {app: web}', {}, WEB.replace(/ {2}selector:\n.*\n/, ''))],
      ['a count mends a type', prod('replicas: [{name: web, count: 2}]', {}, THREE)],
      ['a patch removes a faulty field', prod(operations('{op: remove, path: /spec/replicas}'), {}, THREE)],
      [
        'a patch moves a removed version',
        prod(
          operations('{op: replace, path: /apiVersion, value: apps/v1}'),
          {},
          WEB.replace('apps/v1', 'apps/v1beta2'),
        ),
      ],
      [
        'a component mends its base',
        prod(
          'components: [../one]',
          {
            'one/kustomization.yaml': `kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\nreplicas: [{name: web, count: 1}]`,
          },
          THREE,
        ),
      ],
      [
        'a built-in transformer does',
        prod(
          'transformers: [t.yaml]',
          {
            'prod/t.yaml': 'apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml',
            'prod/p.yaml': `${HEAD}spec: {replicas: 2}`,
          },
          THREE,
        ),
      ],
      [
        'the file has no extension',
        { 'base/Kustomization': 'resources: [web.yaml]\nreplicas: [{name: web, count: 1}]', 'base/web.yaml': THREE },
      ],
    ])('%s', async (_name, files) => {
      expect(await judged(files)).toMatchObject({ findings: [], valid: 1 });
    });

    test('a CRD applies as its overlay has patched it', async () => {
      const maximum = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/maximum';
      const files = {
        'kustomization.yaml': `resources: [crd.json, w.json]\n${operations(`{op: add, path: ${maximum}, value: 1}`).replace('Deployment', 'CustomResourceDefinition')}`,
        'crd.json': widgetCrd({ type: 'integer' }),
        'w.json': widget(5),
      };
      expect((await judged(files)).findings).toEqual(['range w.json:1']);
    });

    test('a file that no kustomization lists is judged as it stands', async () => {
      expect((await judged({ ...base(), 'base/spare.yaml': THREE })).findings).toEqual(['type base/spare.yaml:6']);
    });

    test('naming a patch builds its overlay', async () => {
      const files = patched(`${HEAD}spec: {replicas: -1}`);
      expect((await judged(files, { paths: ['prod/p.yaml'] })).findings).toEqual(['range prod/p.yaml:4']);
    });

    test('--cluster is built too', async () => {
      const side = (name, team) => ({
        [`${name}/web.yaml`]: WEB,
        [`${name}/kustomization.yaml`]: `resources: [web.yaml]\nnamePrefix: a-\ncommonLabels: {team: ${team}}`,
      });
      const { issues } = await judged(
        { ...side('old', 'a'), ...side('new', 'b') },
        { paths: ['new'], cluster: ['old'] },
      );
      expect(issues).toMatchObject([{ code: 'immutable', field: 'spec.selector' }]);
    });
  });

  describe('a finding stands where its field was written', () => {
    test.each([
      ['the base', prod('namePrefix: a-\nnamespace: shop', {}, THREE), 'type base/web.yaml:6'],
      [
        'the second document of a base',
        prod('nameSuffix: -a', {}, `${WEB.replace('name: web', 'name: web-a')}---\n${THREE}`),
        'type base/web.yaml:22',
      ],
      [
        'a base that a patch renames',
        prod(operations('{op: replace, path: /metadata/name, value: other}'), {}, THREE),
        'type base/web.yaml:6',
      ],
      [
        'a base whose item a patch has moved',
        patched(containers('- {name: side, image: a}'), `${WEB}          imagePullPolicy: always\n`),
        'enum base/web.yaml:16',
      ],
      [
        'a base that lacks a field',
        patched(containers('- {name: web, tty: true}'), NO_IMAGE),
        'required base/web.yaml:14',
      ],
      ['a patch', patched(containers('- name: web\n  imagePullPolicy: always')), 'enum prod/p.yaml:9'],
      ['a misspelt field of a patch', patched(`${HEAD}spec:\n  replcias: 3`), 'unknown-field prod/p.yaml:5'],
      ['a patch that replaces a list', patched(containers('- name: web\n- $patch: replace')), 'required prod/p.yaml:8'],
      [
        'a label that the selector misses',
        prod('labels:\n  - includeTemplates: true\n    pairs: {app: a}'),
        'invalid prod/kustomization.yaml:4',
      ],
      ['a patch that adds too little', patched(containers('- name: web\n- name: side')), 'required prod/p.yaml:9'],
      ['a patch that removes a field', patched(containers('- name: web\n  image: null')), 'required prod/p.yaml:9'],
      [
        'a patch that breaks a relation',
        patched(`${HEAD}spec:\n  template:\n    metadata:\n      labels: {app: other}`),
        'invalid prod/p.yaml:7',
      ],
      [
        'an inline patch',
        prod(`patches:\n  - patch: |\n${`${HEAD}spec:\n  replicas: -1`.replace(/^/gm, '      ')}`),
        'range prod/kustomization.yaml:8',
      ],
      [
        'the operation that wrote last',
        prod(
          operations(
            '{op: replace, path: /spec/replicas, value: -2}',
            '{op: replace, path: /spec/replicas, value: -1}',
          ),
        ),
        'range prod/kustomization.yaml:6',
      ],
      [
        'an appended item',
        prod(
          operations(
            `{op: add, path: ${CONTAINERS}/-, value: {name: a, image: a}}`,
            `{op: add, path: ${CONTAINERS}/-, value: {name: b}}`,
          ),
        ),
        'required prod/kustomization.yaml:6',
      ],
      [
        'an operation on an item that a later patch moves',
        prod(`${operations(`{op: add, path: ${CONTAINERS}/0/tty, value: a}`)}  - path: p.yaml`, {
          'prod/p.yaml': containers('- {name: side, image: a}'),
        }),
        'type prod/kustomization.yaml:5',
      ],
      [
        'a removal',
        prod(operations(`{op: remove, path: ${CONTAINERS}/0/image}`)),
        'required prod/kustomization.yaml:5',
      ],
      [
        'a patch in quotes',
        prod(
          `patches:\n  - target: {kind: Deployment}\n    patch: '[{"op": "add", "path": "/spec/replicas", "value": -1}]'`,
        ),
        'range prod/kustomization.yaml:4',
      ],
      [
        'an operation among others that test, remove and write elsewhere',
        prod(
          operations(
            '{op: add, path: /spec/minReadySeconds, value: 1}',
            '{op: remove, path: /spec/replicas}',
            '{op: add, path: /spec/replicas, value: -1}',
            '{op: test, path: /spec/replicas, value: -1}',
          ),
        ),
        'range prod/kustomization.yaml:7',
      ],
      [
        'a generator that merges',
        {
          ...prod('configMapGenerator:\n  - {name: a, behavior: merge, literals: [not ok=b]}'),
          ...base(WEB, 'configMapGenerator: [{name: a}]'),
        },
        'format prod/kustomization.yaml:3',
      ],
      ['a namespace', prod('namePrefix: a-\nnamespace: Shop'), 'format prod/kustomization.yaml:3'],
      ['a prefix', prod('namespace: a\nnamePrefix: A_'), 'format prod/kustomization.yaml:3'],
      ['a label', prod('labels:\n  - pairs:\n      a: b\n      c: not ok'), 'format prod/kustomization.yaml:5'],
      ['a count', prod('replicas:\n  - name: web\n    count: -1'), 'range prod/kustomization.yaml:4'],
      [
        'a generator',
        prod('configMapGenerator:\n  - name: a\n  - name: b\n    literals:\n      - a=b\n      - not ok=b'),
        'format prod/kustomization.yaml:7',
      ],
      [
        'a component',
        prod('components: [../one]', {
          'one/kustomization.yaml': `kind: Component\n${operations('{op: add, path: /spec/paused, value: 1}')}`,
        }),
        'type one/kustomization.yaml:5',
      ],
      [
        'a replacement',
        prod(
          'replacements:\n  - source: {kind: Deployment, fieldPath: kind}\n    targets:\n      - select: {kind: Deployment}\n        fieldPaths: [spec.template.spec.containers.0.name]',
        ),
        'format prod/kustomization.yaml:6',
      ],
      [
        "a replacement's file",
        prod('replacements: [{path: r.yaml}]', {
          'prod/r.yaml':
            'source: {kind: Deployment, fieldPath: apiVersion}\ntargets:\n  - select: {kind: Deployment}\n    options: {create: true}\n    fieldPaths: ["metadata.labels.[a.io/b]"]',
        }),
        'format prod/r.yaml:5',
      ],
      [
        'a prefix that makes a name too long',
        prod(
          `namePrefix: ${'a'.repeat(61)}`,
          {},
          'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 80}]}',
        ),
        'format prod/kustomization.yaml:2',
      ],
      [
        'a name that is wrong without its prefix',
        prod('namePrefix: a-', {}, WEB.replace('web', 'Web')),
        'format base/web.yaml:4',
      ],
      [
        "a generator's name",
        prod('configMapGenerator:\n  - literals: [a=b]\n    name: A'),
        'format prod/kustomization.yaml:4',
      ],
      [
        "a generator's file",
        prod('configMapGenerator:\n  - name: a\n    files: [files/not ok]', { 'prod/files/not ok': '' }),
        'format prod/kustomization.yaml:4',
      ],
      [
        "a transformer's label",
        transformed('LabelTransformer', 'labels: {a: not ok}\nfieldSpecs: [{path: metadata/labels, create: true}]'),
        'format prod/t.yaml:4',
      ],
      [
        "a transformer's patch",
        transformed(
          'PatchTransformer',
          'target: {kind: Deployment}\npatch: |\n  - {op: add, path: /spec/paused, value: 1}',
        ),
        'type prod/t.yaml:6',
      ],
      [
        'the patch whose label selector matches',
        prod(
          'patches:\n  - {path: a.yaml, target: {labelSelector: tier=a}}\n  - {path: b.yaml, target: {labelSelector: tier=b}}',
          { 'prod/a.yaml': `${HEAD}spec: {replicas: -1}`, 'prod/b.yaml': `${HEAD}spec: {replicas: -1}` },
          WEB.replace('name: web', 'name: web\n  labels: {tier: b}'),
        ),
        'range prod/b.yaml:4',
      ],
      [
        'a base whose kind a patch changes',
        prod(operations('{op: replace, path: /kind, value: DaemonSet}')),
        'unknown-field base/web.yaml:6',
      ],
    ])('%s', async (_name, files, finding) => {
      expect((await judged(files)).findings).toEqual([finding]);
    });

    test('at its column, in an inline patch too', async () => {
      const { issues } = await judged(prod(operations('{op: add, path: /spec/replicas, value: -1}')));
      expect(issues).toMatchObject([{ line: 5, column: 48 }]);
    });

    test('in the right one of two copies of a base', async () => {
      const copy = (name, count) => ({
        [`${name}/kustomization.yaml`]: `resources: [../base]\nnamePrefix: ${name}-\nreplicas: [{name: web, count: ${count}}]`,
      });
      const files = {
        ...base(),
        ...copy('a', -1),
        ...copy('b', -1),
        'all/kustomization.yaml': 'resources: [../a, ../b]',
      };
      expect((await judged(files)).findings).toEqual(['range a/kustomization.yaml:3', 'range b/kustomization.yaml:3']);
    });

    test('once for all the overlays that inherit it', async () => {
      const overlay = (name, lines) => ({ [`${name}/kustomization.yaml`]: `resources: [../base]\n${lines}` });
      const files = {
        ...base(THREE),
        ...overlay('dev', 'replicas: [{name: web, count: 1}]'),
        ...overlay('eu', 'namePrefix: eu-'),
        ...overlay('us', 'namespace: us'),
      };
      const { findings, issues, short, valid } = await judged(files);
      expect([findings, issues[0].overlays.map(short), valid]).toEqual([['type base/web.yaml:6'], ['eu', 'us'], 1]);
    });

    test('and again for an overlay that adds a warning', async () => {
      const invalid = WEB.replace('replicas: 1', 'replicas: -1');
      const repeated = operations(`{op: add, path: ${CONTAINERS}/0/env, value: [{name: A}, {name: A}]}`);
      const { verdicts } = await judged(prod(repeated, { 'dev/kustomization.yaml': 'resources: [../base]' }, invalid));
      expect(verdicts.map(({ issues, warnings }) => [issues.length, warnings.length])).toEqual([
        [1, 0],
        [1, 1],
      ]);
    });

    test('and is ignored there', async () => {
      const commented = prod('', {}, THREE.replace('three', 'three # kubeshape-ignore: type'));
      expect(await judged(commented)).toMatchObject({ findings: [], verdicts: [{ status: 'valid', ignored: 1 }] });
      expect((await judged(prod('', {}, THREE), { ignore: ['base'] })).findings).toEqual([]);
      expect((await judged(prod('', {}, THREE), { 'ignore-code': ['type:base'] })).findings).toEqual([]);
      expect((await judged(prod('', {}, THREE), { 'ignore-code': ['type:prod'] })).findings).toHaveLength(1);
    });
  });

  describe('a failed build is a finding', () => {
    test.each([
      [
        'a missing file',
        { 'kustomization.yaml': 'resources:\n  - web.yaml\n  - no.yaml', 'web.yaml': WEB },
        'kustomization.yaml:3',
        /'no.yaml': no such file/,
      ],
      ['a misspelt key', prod('namesapce: a'), 'prod/kustomization.yaml:2', /unknown field "namesapce"/],
      ['one in a base', { ...prod(''), ...base(WEB, 'namesapce: a') }, 'base/kustomization.yaml:2', /namesapce/],
      ['a repeated key', prod('', {}, `${WEB}          image: a\n`), 'base/web.yaml:16', /already defined/],
      ['broken YAML', prod('', {}, `${WEB}---\na: b\n c: d\n`), 'base/web.yaml:18', /yaml/],
      ['a patch for nothing', patched(HEAD.replace('web', 'wbe')), 'prod/p.yaml:3', /no resource matches/],
      [
        'an operation on nothing',
        prod(operations('{op: test, path: /kind, value: Deployment}', '{op: remove, path: /spec/paused}')),
        'prod/kustomization.yaml:6',
        /paused/,
      ],
      [
        'a file outside the folder',
        prod('patches: [{path: ../base/web.yaml}]'),
        'prod/kustomization.yaml:2',
        /not in or below/,
      ],
      ['a count for nothing', prod('replicas:\n  - {name: wbe, count: 1}'), 'prod/kustomization.yaml:3', /wbe/],
      [
        'a generator with nothing to merge into',
        prod('configMapGenerator:\n  - {name: a, behavior: merge}'),
        'prod/kustomization.yaml:3',
        /generator: id .* does not exist/,
      ],
      [
        'a replacement from nothing',
        prod('replacements:\n  - source: {name: wbe}\n    targets: [{select: {name: web}}]'),
        'prod/kustomization.yaml:3',
        /nothing selected/,
      ],
      [
        'a tag that is a number',
        prod('images:\n  - {name: a, newTag: "1"}\n  - {name: b, newTag: 1.20}'),
        'prod/kustomization.yaml:4',
        /newTag/,
      ],
      ['a folder that includes itself', { 'kustomization.yaml': 'resources: [.]' }, 'kustomization.yaml:1', /cycle/],
      ['an empty file', { 'kustomization.yaml': '' }, 'kustomization.yaml:1', /empty/],
    ])('%s', async (_name, files, place, reason) => {
      const { findings, issues, valid } = await judged(files);
      expect([findings, issues[0].message, valid]).toEqual([[`build ${place}`], expect.stringMatching(reason), 0]);
    });
  });

  test.each([
    ['a literal with no key', prod('secretGenerator: [{name: a, literals: [HUNTER2]}]')],
    ['a literal with a bad key', prod('secretGenerator: [{name: a, literals: [a b=HUNTER2]}]')],
    ['a repeated key', prod('secretGenerator: [{name: a, literals: [a=HUNTER2, a=HUNTER2]}]')],
    [
      'an env file',
      prod('secretGenerator: [{name: a, envs: [a.env]}]', { 'prod/a.env': Buffer.from('a=HUNTER2\xff\n', 'latin1') }),
    ],
    [
      'a literal of a plugin',
      prod('generators: [g.yaml]', {
        'prod/g.yaml': 'apiVersion: builtin\nkind: SecretGenerator\nmetadata: {name: a}\nliterals: [HUNTER2]',
      }),
    ],
    ['a patch that is none', prod('patches: [{patch: "stringData: {a: HUNTER2}"}]')],
    ['a patch that is no YAML', prod('patches: [{patch: "stringData: {a: \\"x\\nHUNTER2"}]')],
    ['a patch file', patched('kind: Secret\nstringData: {a: HUNTER2}')],
    ['a Secret that is a list', prod('', {}, '- kind: Secret\n  data: HUNTER2abcdefgh')],
    ['a name on the line of a value', prod('secretGenerator: [{name: A, literals: [a=HUNTER2]}]')],
    [
      'a field that a replacement copies it to',
      prod(
        'secretGenerator: [{name: a, literals: [a=HUNTER2]}]\nreplacements:\n  - source: {kind: Secret, fieldPath: data.a}\n    targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.name]}]',
      ),
    ],
  ])('no report shows the value in %s', async (_name, files) => {
    const { verdicts, issues } = await judged(files);
    expect(issues).not.toEqual([]);
    expect(reportOn(verdicts, 'text') + reportOn(verdicts, 'json')).not.toMatch(/HUNTER|SFVOVEVS/);
  });

  describe('Flux', () => {
    const apps = (lines, text = WEB, files = {}) => ({
      ...base(text),
      'cluster/apps.yaml': flux('./base', lines),
      ...files,
    });
    const withVariable = (variable) => WEB.replace('replicas: 1', `replicas: ${variable}`);
    const settings = (kind, pairs) => ({
      'cluster/vars.yaml': `apiVersion: v1\nkind: ${kind}\nmetadata: {name: vars, namespace: flux-system}\n${pairs}`,
    });
    const from = (kind) => `postBuild: {substituteFrom: [{kind: ${kind}, name: vars}]}`;

    test.each([
      ['a patch mends', apps(operations('{op: remove, path: /spec/replicas}'), THREE), []],
      [
        'a patch breaks',
        apps(operations('{op: add, path: /spec/replicas, value: -1}')),
        ['range cluster/apps.yaml:10'],
      ],
      [
        "a patch comes before the folder's own counts",
        apps(
          operations('{op: add, path: /spec/replicas, value: -1}'),
          WEB,
          base(WEB, 'replicas: [{name: web, count: 1}]'),
        ),
        [],
      ],
      [
        'a component',
        apps('components: [../one]', WEB, {
          'one/kustomization.yaml': `kind: Component\n${operations('{op: add, path: /spec/paused, value: 1}')}`,
        }),
        ['type one/kustomization.yaml:5'],
      ],
      ["the folder's own patch", apps('', THREE, base(THREE, operations('{op: remove, path: /spec/replicas}'))), []],
      ['a target namespace', apps('targetNamespace: Shop'), ['format cluster/apps.yaml:7']],
      ["a prefix in place of the folder's", apps('namePrefix: a-', WEB, base(WEB, 'namePrefix: A_')), []],
      ['common labels', apps('commonMetadata: {labels: {a: not ok}}'), ['format cluster/apps.yaml:7']],
      ['a variable', apps('postBuild: {substitute: {COUNT: "2"}}', withVariable('${COUNT}')), []],
      [
        'a wrong one',
        apps('postBuild: {substitute: {COUNT: "-1"}}', withVariable('${COUNT}')),
        ['range base/web.yaml:6'],
      ],
      ['a default', apps('postBuild: {substitute: {A: b}}', withVariable('${COUNT:=-1}')), ['range base/web.yaml:6']],
      [
        'one that is not set',
        apps('postBuild: {substitute: {A: b}}', WEB.replace('nginx', '${IMAGE}')),
        ['required base/web.yaml:15'],
      ],
      [
        'a number that loses its quotes',
        apps('postBuild: {substitute: {TAG: "1"}}', WEB.replace('nginx', '"${TAG}"')),
        ['type base/web.yaml:15'],
      ],
      [
        'an object that opts out',
        apps(
          'postBuild: {substitute: {COUNT: "-1"}}',
          withVariable('${COUNT}').replace(
            'name: web',
            'name: web\n  labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}',
          ),
        ),
        ['~unchecked base/web.yaml:7'],
      ],
      [
        'a ConfigMap of the repository',
        apps(from('ConfigMap'), withVariable('${COUNT}'), settings('ConfigMap', 'data: {COUNT: "-1"}')),
        ['range base/web.yaml:6'],
      ],
      ['one that is elsewhere', apps(from('ConfigMap'), withVariable('${COUNT:=-1}')), ['~unchecked base/web.yaml:6']],
      [
        'a Secret, whose values stay unknown',
        apps(from('Secret'), withVariable('${COUNT}'), settings('Secret', 'stringData: {"COUNT": HUNTER2}')),
        ['~unchecked base/web.yaml:6'],
      ],
      [
        'a folder with no kustomization',
        {
          'cluster/apps.yaml': flux('./plain', 'targetNamespace: Shop'),
          'plain/a/web.yaml': WEB,
          'plain/.sops.yaml': 'a: b',
        },
        ['format cluster/apps.yaml:7'],
      ],
      [
        'a file there that is no manifest',
        { 'cluster/apps.yaml': flux('./plain'), 'plain/values.yaml': 'a: b' },
        ['build plain/values.yaml:1'],
      ],
      [
        'a file outside the folder',
        apps('', WEB, { ...base(WEB, 'patches: [{path: ../p.yaml}]'), 'p.yaml': `${HEAD}spec: {replicas: -1}` }),
        ['range p.yaml:4'],
      ],
      [
        "a generator's files",
        apps('', WEB, { ...base(WEB, 'configMapGenerator: [{name: a, files: [a.txt, b=a.txt]}]'), 'base/a.txt': 'a' }),
        [],
      ],
      [
        "a transformer's files",
        apps('', THREE, {
          ...base(THREE, 'transformers: [t.yaml]'),
          'base/t.yaml': 'apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml',
          'base/p.yaml': `${HEAD}spec: {replicas: 2}`,
        }),
        [],
      ],
    ])('%s', async (_name, files, findings) => {
      expect((await judged(files)).findings).toEqual(findings);
    });

    test('a bootstrapped cluster, whose patch gives each Kustomization its variables', async () => {
      const { findings, verdicts } = await judged({
        ...base(withVariable('${COUNT}')),
        'cluster/apps.yaml': flux('./base'),
        'cluster/flux-system/kustomization.yaml': `resources: [gotk-sync.yaml]
patches:
  - target: {name: flux-system}
    patch: |
      - op: add
        path: /spec/patches
        value: [{target: {name: apps}, patch: '[{"op": "add", "path": "/spec/postBuild", "value": {"substitute": {"COUNT": "-1"}}}]'}]`,
        'cluster/flux-system/gotk-sync.yaml': flux('./cluster', '', 'flux-system'),
      });
      expect(findings).toEqual(['range base/web.yaml:6']);
      expect(new Set(verdicts.flatMap(({ name }) => name ?? []))).toEqual(new Set(['apps', 'flux-system', 'web']));
    });
  });
}
