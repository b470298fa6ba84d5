import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { editor, OVEN, OVEN_CRD, POD } from '../../support/editor.js';
import { removeWorkspaces } from '../../support/workspace.js';

const { client, completions } = await editor({ 'crd.yaml': OVEN_CRD, 'old/kubeshape.config.yaml': 'kubernetes: 1.20' });
afterAll(() => (client.stop(), removeWorkspaces()));

const labels = async (text, name?) => Object.keys(await completions(text, name));
const JSON_POD = '{\n  "apiVersion": "v1",\n  "kind": "Pod",\n  "spec": {\n    ';

describe('fields', () => {
  test.each([
    ['on an empty line', `${POD}      ‸`, 'imagePullPolicy'],
    ['by the depth of the cursor', `${POD}  ‸\n`, 'restartPolicy'],
    ['in a word', `${POD}      imagePu‸\n      tty: true`, 'imagePullPolicy'],
    ['after a dash', `${POD}    - ‸`, 'image'],
    ['above the kind', 'spec:\n  ‸\napiVersion: v1\nkind: Service\n', 'clusterIP'],
    ['below a broken line', `${POD}      args: "open"x\n      stdin\n      tty: true\n      ‸`, 'workingDir'],
    ['below an unfinished key', `${POD}      stdin\n      wor‸`, 'workingDir'],
    ['before there is an apiVersion', 'kind: Deployment\nspec:\n  ‸', 'replicas'],
    ['in a later document', `${POD}---\napiVersion: v1\nkind: Service\nspec:\n  ‸\n---\n${POD}`, 'clusterIP'],
    ['with CRLF, a BOM and emoji', `\uFEFF# 🍞\n${POD}      ‸\n`.replaceAll('\n', '\r\n'), 'workingDir'],
    ['in flow style', `${POD}      ports: [{name: a, ‸}]`, 'containerPort'],
    ['in a map of objects', OVEN_CRD.replace('maximum: 500', '‸'), 'minimum'],
    ['in an item of a List', 'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  ‸', 'stringData'],
    ['of a custom kind', `${OVEN}  ‸`, 'celsius'],
    ['of its metadata', OVEN.replace('spec:', '  ‸'), 'labels'],
    [
      'of an embedded resource',
      `${OVEN}  job:\n    apiVersion: batch/v1\n    kind: Job\n    spec:\n      ‸`,
      'suspend',
    ],
  ])('%s', async (_, text, label) => expect(await labels(text)).toContain(label));

  test('less those that are there, and the status', async () => {
    expect(await labels(`${OVEN}  fuel: gas\n  ‸`)).toEqual(['celsius', 'job']);
    expect(await labels(`${POD}‸`)).toEqual([]);
  });

  test('of the release that the nearest config names', async () => {
    expect(await labels(`${POD}  ‸`)).toContain('schedulingGates');
    expect(await labels(`${POD}  ‸`, 'old/app.yaml')).not.toContain('schedulingGates');
  });

  test('the required first, and the deprecated last', async () => {
    const items = Object.values(await completions('apiVersion: v1\nkind: Pod\nspec:\n  ‸'));
    items.sort((a, b) => (a.sortText < b.sortText ? -1 : 1));
    expect(items[0]).toMatchObject({ label: 'containers', detail: 'list of Container, required' });
    expect(items.at(-1)).toMatchObject({ label: 'serviceAccount', tags: [1] });
  });

  // The editor indents the later lines of a snippet like the first.
  test.each([
    ['      imagePu‸ll', 'imagePullPolicy', '      imagePullPolicy: '],
    ['      tt‸: true', 'tty', '      tty: true'],
    ['      ‸', 'resources', '      resources:\n  $0'],
    ['    - ‸', 'ports', '    - ports:\n    - $0'],
    ['  volumes:\n    ‸', 'name', '  volumes:\n    - name: '],
    ['  securityContext: {‸}', 'sysctls', '  securityContext: {sysctls: [$0]}'],
  ])('%j gets %s', async (line, label, result) => {
    expect((await completions(POD + line))[label].result).toBe(POD + result);
  });

  test('on one line for an editor without snippets', async () => {
    const plain = await editor({}, { capabilities: {} });
    const { resources } = await plain.completions(`${POD}      ‸`);
    plain.client.stop();
    expect(resources).toMatchObject({ result: `${POD}      resources: `, insertTextFormat: 1 });
  });
});

describe('values', () => {
  test.each([
    [`${POD}      imagePullPolicy: ‸`, ['Always', 'IfNotPresent', 'Never']],
    [`${POD}      tty: ‸ # why`, ['false', 'true']],
    [`${POD}  terminationGracePeriodSeconds: ‸`, ['30']],
    ['apiVersion: v1\nkind: Service\nspec:\n  ipFamilies:\n    - ‸', ['IPv4', 'IPv6']],
    ['apiVersion: v1\nkind: Service\nspec:\n  ipFamilies: [IPv4, ‸]', ['IPv4', 'IPv6']],
    ['apiVersion: ‸\nkind: HorizontalPodAutoscaler', ['autoscaling/v1', 'autoscaling/v2']],
    ['apiVersion: kitchen.example.com/v1\nkind: ‸', ['Oven']],
    ['kind: Oven\napiVersion: kit‸', ['kitchen.example.com/v1']],
    ['apiVersion: batch/v1\nkind: ‸', ['CronJob', 'Job']],
  ])('%j', async (text, expected) => expect((await labels(text)).sort()).toEqual(expected));

  test('versions are those that the release serves', async () => {
    expect(await labels('kind: CronJob\napiVersion: ‸')).toEqual(['batch/v1']);
    expect(await labels('kind: CronJob\napiVersion: ‸', 'old/app.yaml')).toContain('batch/v1beta1');
    expect(await labels('apiVersion: ‸')).toEqual(expect.arrayContaining(['v1', 'apps/v1', 'kitchen.example.com/v1']));
  });

  test('are quoted where kubectl would misread them, and where a quote is typed', async () => {
    expect((await completions(`${OVEN}  fuel: ‸`)).off.result).toBe(`${OVEN}  fuel: "off"`);
    expect((await completions(`${OVEN}  fuel: 'w‸'`)).wood.result).toBe(`${OVEN}  fuel: "wood"`);
  });

  test('a kind brings its preferred version, and starts an empty document', async () => {
    expect((await completions('kind: ‸')).HorizontalPodAutoscaler.result).toBe(
      'kind: HorizontalPodAutoscaler\napiVersion: autoscaling/v2',
    );
    const { Oven, apiVersion } = await completions('‸');
    expect(Oven.result).toBe('apiVersion: kitchen.example.com/v1\nkind: Oven\nmetadata:\n  name: $0');
    expect(apiVersion.result).toBe('apiVersion: ');
  });
});

test.each([
  ['"‸"\n  }\n}', 'hostname', '"hostname": \n  }\n}'],
  ['"host‸\n    "nodeName": "a"\n  }\n}', 'hostname', '"hostname": \n    "nodeName": "a"\n  }\n}'],
  ['‸', 'volumes', '"volumes": [$0]'],
  ['"restartPolicy":‸}}', 'Never', '"restartPolicy":"Never"}}'],
  ['"hostPID": ‸,', 'true', '"hostPID": true,'],
])('JSON: %j gets %s', async (rest, label, result) => {
  expect((await completions(JSON_POD + rest, 'app.json'))[label].result).toBe(JSON_POD + result);
});

test.each([
  ['a comment', `${POD}      # ‸`],
  ['a block of text', `${POD}      workingDir: |\n        ‸`],
  ['a quoted text', `${POD}      imagePullPolicy: "a ‸ b"`],
  ['an unknown kind', 'apiVersion: example.com/v1\nkind: Pod\nspec:\n  ‸'],
  ['a field named like a member of every object', `${POD}  constructor:\n    ‸`],
  ['a file that is no manifest', 'on: push\n‸'],
  ['a chart', 'apiVersion: v2\nname: shop\n‸'],
  ['a value of such a file', 'on: push\nkind: ‸'],
])('nothing is offered in %s', async (_, text) => expect(await labels(text)).toEqual([]));

test('no request fails, wherever a document is cut off or has a piece missing', async () => {
  const texts = [
    OVEN_CRD,
    `${POD}---\n${OVEN}  job: &a {kind: *a, ? [b]: c}`,
    `${JSON_POD}"containers": [{"name": "a"}]}}`,
  ];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...texts), fc.nat(900), fc.nat(900), async (text, at, length) => {
      const start = at % text.length;
      await completions(`${text.slice(0, start)}‸${text.slice(start + length)}`);
      const position = { line: at % 12, character: length % 20 };
      await client.request('hover', 'app.yaml', { position });
      await client.request('codeAction', 'app.yaml', { range: { start: { line: 0, character: 0 }, end: position } });
    }),
    { seed: 1, numRuns: 150 },
  );
});
