import { sValidator } from '@hono/standard-validator';
import { Hono } from 'hono';
import { afterAll, expect, test } from 'vitest';
import { Deployment } from '../../dist/validators/apps/v1.js';
import { deployment } from '../support/objects.js';
import { removeWorkspaces } from '../support/workspace.js';
import { projectWith } from './packages.js';

afterAll(removeWorkspaces);

test('Hono validates a request with one of our validators', async () => {
  const app = new Hono().post('/', sValidator('json', Deployment), (context) =>
    context.json(context.req.valid('json')),
  );
  const post = (body) =>
    app.request('/', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
  expect(await (await post(deployment({ 'spec.paused': null }))).json()).toEqual(deployment());
  const refusal = await post(deployment({ 'spec.replicas': -1 }));
  expect([refusal.status, (await refusal.json()).error]).toMatchObject([400, [{ path: ['spec', 'replicas'] }]]);
});

test("they have the specification's type", () => {
  const program = `import type { StandardSchemaV1 } from '@standard-schema/spec';
    import { Deployment } from 'kubeshape/validators/apps/v1';
    export const schema: StandardSchemaV1<Deployment> = Deployment;
    export const kind: StandardSchemaV1.InferOutput<typeof Deployment>['kind'] = 'Deployment';
    // @ts-expect-error
    export const other: StandardSchemaV1.InferOutput<typeof Deployment>['kind'] = 'Service';`;
  expect(projectWith(['@standard-schema'], { 'main.mts': program }).compile(['main.mts'])).toBe('');
});
