/** What clients rely on. The same tests run against our server, and in test/live against a real one. */
import { describe } from 'vitest';
import { customResources } from './custom-resources.js';
import { deletions } from './deletions.js';
import { discovery } from './discovery.js';
import { protobuf } from './protobuf.js';
import { reads } from './reads.js';
import { writes } from './writes.js';

/** `api` is an `httpClient` of a 1.34 server. */
export function describeProtocol(api) {
  for (const suite of [discovery, writes, deletions, reads, customResources, protobuf])
    describe(suite.name, () => suite(api));
}
