/** Output types are no tighter than what real servers return. `RELEASES` and `OBJECTS` widen the test. */
import { validate } from 'kubeshape/validators';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Client } from '../../scripts/compare/client.js';
import { objectsIn } from '../../scripts/compare/objects.js';
import { startServer } from '../../scripts/compare/server.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { outcome } from '../support/outcome.js';
import { asLiterals, SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

/** Once stored, these make a server call out, or change what it does with the next request. */
const ACTIVE =
  /^(?:APIService|CustomResourceDefinition|FlowSchema|PriorityLevelConfiguration)$|Webhook|AdmissionPolicy/;

test.each((process.env.RELEASES ?? '34 21').split(' '))('the creates, gets and lists of 1.%s', async (minor) => {
  const server = await startServer(Number(minor));
  onTestFinished(() => server.stop());
  const client = new Client(server.connection);
  const replies = [];
  const keep = ({ status, body }) =>
    status < 300 &&
    KINDS.some(({ apiVersion, kind }) => apiVersion === body.apiVersion && kind === body.kind) &&
    replies.push(body);

  for (const object of [...SEEDS, ...(process.env.OBJECTS ? objectsIn(process.env.OBJECTS) : [])]) {
    const isKept = keep(await client.create(object, ACTIVE.test(object.kind)));
    if (isKept)
      keep(await client.request('GET', `${await client.collectionOf(object)}/${replies.at(-1).metadata.name}`));
  }
  for (const { apiVersion, kind } of KINDS) {
    const collection = await client.collectionOf({ apiVersion, kind });
    if (collection) keep(await client.request('GET', collection.replace('/namespaces/default/', '/')));
  }

  console.log(`${replies.length} replies of 1.${minor}`);
  expect(replies.length).toBeGreaterThan(200);
  const untrue = replies.flatMap((reply) => {
    const result = validate(reply, { kubernetes: `1.${minor}`, as: 'output' });
    return result.value === reply
      ? []
      : `${reply.apiVersion} ${reply.kind}: ${result.ok ? 'was changed' : outcome(result)}`;
  });
  expect([...new Set(untrue)]).toEqual([]);
  expect(workspace({ 'main.mts': asLiterals(replies, 'output') }).compile(['main.mts'])).toBe('');
});
