import { expect, onTestFinished, test } from 'vitest';
import { Client } from '../../scripts/compare/client.js';
import { startServer } from '../../scripts/compare/server.js';
import { crdWith, SLIPS } from '../validators/cel/slips.js';

test.each([29, 34])('1.%i refuses the rules that our tests say it does', async (release) => {
  const server = await startServer(release);
  onTestFinished(() => server.stop());
  const client = new Client(server.connection);
  for (const [, rule, refusal, more] of SLIPS.filter(([minor]) => minor === release)) {
    expect.soft((await client.create(crdWith(rule, more))).status, JSON.stringify(rule)).toBe(refusal ? 422 : 201);
  }
});
