import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { stream, validated } from '../support/command.js';
import { widget, widgetCrd } from '../support/objects.js';
import { CLI, removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

/** As the converters write it. */
const SCHEMA = {
  type: 'object',
  properties: {
    spec: {
      type: 'object',
      additionalProperties: false,
      'x-kubernetes-validations': [{ rule: 'self.size < 5' }],
      properties: {
        size: { type: 'integer', default: 1 },
        port: { oneOf: [{ type: 'string' }, { type: 'integer' }] },
        note: { type: ['string', 'null'] },
        values: {
          type: 'object',
          'x-kubernetes-preserve-unknown-fields': true,
          properties: { a: { type: 'string' } },
          additionalProperties: false,
        },
      },
    },
  },
};
const PATH = 'example.com/widget_v1.json';

describe('--crd with a catalog', () => {
  const objects = stream(
    widget({ size: null, port: 'a', note: null, values: { b: 1 } }),
    widget({ size: 5 }),
    widget({ siz: 1 }),
    widget({ port: true }),
  );

  test.each([PATH, 'widget_v1.json', 'widget-example-v1.json'])('reads %s as a server would the CRD', (path) => {
    const { lines, messages } = validated({ [`s/${path}`]: SCHEMA, 'a.yaml': objects }, ['a.yaml', '--crd', 's']);
    expect(lines).toEqual([
      'a.yaml valid',
      'a.yaml invalid, cel spec',
      'a.yaml invalid, unknown-field spec.siz',
      'a.yaml invalid, type spec.port',
    ]);
    expect(messages[0]).toMatch(/catalog schema .* out of date/);
  });

  test('a CRD among the inputs counts for more, and a patch of one for nothing', () => {
    const { spec: _, ...patch } = widgetCrd({});
    const files = {
      [`s/${PATH}`]: SCHEMA,
      's/patch.yaml': patch,
      'a.yaml': stream(widget(1), widgetCrd({ type: 'integer' })),
    };
    expect(validated(files, ['a.yaml', '--crd', 's']).status).toBe(0);
  });

  test('a file that is no schema is named', () => {
    const files = { [`s/${PATH}`]: { type: 'object', required: 1 }, 'a.yaml': widget({}) };
    expect(validated(files, ['a.yaml', '--crd', 's'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(PATH),
    });
  });
});

test('--openapi gives the release and the custom kinds', () => {
  const definition = {
    'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Widget' }],
    properties: { spec: { type: 'string' } },
  };
  const files = {
    'api.json': { info: { version: 'v1.29.3' }, definitions: { 'com.example.v1.Widget': definition } },
    'a.yaml': widget(1),
  };
  expect(workspace(files).kubeshape(['validate', 'a.yaml', '--openapi', 'api.json']).stdout).toMatch(
    /spec: must be a string.*Kubernetes 1.29/s,
  );
});

describe('pull', () => {
  async function serving(answer) {
    const asked = [];
    const server = createServer((request, response) => answer(asked.push(request.url), response, request)).listen(
      0,
      '127.0.0.1',
    );
    await once(server, 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return { url: `http://127.0.0.1:${server.address().port}`, asked };
  }
  const catalog = (_times, response, { url }) =>
    /(?:widget|httpcog)_v1/.test(url) ? response.end(JSON.stringify(SCHEMA)) : response.writeHead(404).end();

  function pull(project, from, env = {}) {
    const plain = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/proxy/i.test(name)));
    return new Promise((resolve) =>
      execFile(
        process.execPath,
        [CLI, 'pull', 'k8s', '--out', 's', '--from', from],
        { cwd: project.root, env: { ...plain, ...env } },
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );
  }
  const holding = (...objects) => workspace({ 'k8s/a.yaml': stream(...objects) });

  test('saves what is unknown, lists what is missing, and feeds validate and generate', async () => {
    const kinds = ['Widget', 'HTTPCog', 'Gear', 'Known', '../Up'].map((kind) => ({ ...widget({}), kind }));
    const project = holding(
      ...kinds,
      { ...widget({}), apiVersion: '../a.b/v1' },
      widgetCrd({ type: 'object' }, { kind: 'Known' }),
    );
    const { url, asked } = await serving(catalog);
    expect(await pull(project, url)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/saved 2 schemas.*example.com\/v1 Gear/s),
    });
    expect(new Set(asked)).toEqual(
      new Set(['gear', 'httpcog', 'widget'].map((kind) => `/example.com/${kind}_v1.json`)),
    );
    expect(JSON.parse(readFileSync(project.path('s/kubeshape-sources.json'))).schemas[PATH].source).toBe(
      `${url}/${PATH}`,
    );
    expect(validated({}, ['k8s', '--crd', 's'], project).lines.slice(0, 2)).toEqual([
      'k8s/a.yaml valid',
      'k8s/a.yaml valid',
    ]);
    project.kubeshape(['generate', '--out', 'types', '--crd', 's']);
    expect(readFileSync(project.path('types/input/example/v1.d.ts'), 'utf8')).toContain('kind: "HTTPCog"');
  });

  test('tries again after a failure and after an answer that is cut off', async () => {
    const { url, asked } = await serving((times, response, request) => {
      if (times === 1) response.writeHead(503).end();
      else if (times === 2) response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy());
      else catalog(times, response, request);
    });
    expect([(await pull(holding(widget({})), url)).status, asked.length]).toEqual([0, 3]);
  });

  test('saves no answer that is not a schema, and no password', async () => {
    const project = holding(widget({}));
    const { url } = await serving((_times, response) => response.end('<html>'));
    const { status, stderr } = await pull(project, url.replace('//', '//me:HUNTER2@'));
    expect([status, stderr.includes('HUNTER2'), existsSync(project.path(`s/${PATH}`))]).toEqual([2, false, false]);
  });

  test('goes through a proxy', async () => {
    const [proxy, origin] = [await serving(catalog), await serving(catalog)];
    expect((await pull(holding(widget({})), origin.url, { HTTP_PROXY: proxy.url })).status).toBe(0);
    expect([proxy.asked, origin.asked]).toEqual([[`${origin.url}/${PATH}`], []]);
  });

  test('follows no link out of its folder, and keeps a file that was edited', async () => {
    const [linked, edited] = [holding(widget({})), holding(widget({}))];
    for (const project of [linked, edited]) project.write(`catalog/${PATH}`, SCHEMA);
    linked.link('s/example.com', linked.path('k8s'));
    expect((await pull(linked, 'catalog')).status).toBe(2);
    expect(readdirSync(linked.path('k8s'))).toEqual(['a.yaml']);
    expect((await pull(edited, 'catalog')).status).toBe(0);
    edited.write(`s/${PATH}`, 'mine');
    expect([(await pull(edited, 'catalog')).status, readFileSync(edited.path(`s/${PATH}`), 'utf8')]).toEqual([
      2,
      'mine',
    ]);
  });
});
