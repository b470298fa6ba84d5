import { setTimeout as sleep } from 'node:timers/promises';
import { Type } from '@sinclair/typebox';
import { defineCrd } from 'kubeshape/compile';
import * as core from 'kubeshape/schemas/core/v1';
import * as meta from 'kubeshape/schemas/meta/v1';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Cases } from '../../scripts/compare/cases.js';
import { Client } from '../../scripts/compare/client.js';
import { startServer } from '../../scripts/compare/server.js';
import { loadSubject } from '../../scripts/compare/subject.js';
import { SEEDS } from '../support/seeds.js';

const { SEED = '1', CASES = '1500' } = process.env;
const names = { apiVersion: 'test.example.com/v1', kind: 'Holder', plural: 'holders', kubernetes: '1.34' } as const;
let server, client;

beforeAll(async () => {
  server = await startServer(34);
  client = new Client(server.connection);
});
afterAll(() => server.stop());

test('a server accepts a CRD with each of our core and meta schemas inside', async () => {
  const refused = [];
  for (const [name, part] of [...Object.entries(core), ...Object.entries(meta)]) {
    const { status, body } = await client.create(defineCrd({ ...names, spec: Type.Object({ part }) }).crd);
    if (status !== 201) refused.push(`${name}: ${body.message}`);
  }
  expect(refused).toEqual([]);
});

test('and agrees with its validator on changed objects of the core group', async () => {
  const seeds = SEEDS.filter(({ apiVersion }) => apiVersion === 'v1');
  const fields = seeds.map(({ kind }) => [kind, Type.Optional(core[kind])]);
  const Holder = defineCrd({ ...names, spec: Type.Object(Object.fromEntries(fields)) });
  expect((await client.create(Holder.crd, false)).status).toBe(201);
  await sleep(3000);

  const cases = new Cases(loadSubject().model, 34, Number(SEED), /(?:)/);
  for (const seed of seeds) cases.addSeed(seed, `core/v1.${seed.kind}`, true);
  const [disagreements, verdicts] = [[], new Set()];
  for (let i = 0; i < Number(CASES); i++) {
    const { object, at } = cases.next();
    const holder = {
      apiVersion: names.apiVersion,
      kind: 'Holder',
      metadata: { name: 'a' },
      spec: { [object.kind]: object },
    };
    const [{ status, body }, ours] = [await client.create(holder), Holder.validate(holder)];
    verdicts.add(ours.ok);
    // A server stores a list in a string that has a format, which no type could hold.
    if (!ours.ok && ours.issues[0].message.endsWith('a string, not a list')) continue;
    if (ours.ok !== (status === 201)) disagreements.push([at, body.message ?? ours.issues]);
  }
  expect([disagreements, verdicts.size]).toEqual([[], 2]);
});
