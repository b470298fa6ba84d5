/** The tests of our server's protocol hold of a real one. */
import { afterAll } from 'vitest';
import { DEFAULT_ADMISSION, startServer } from '../../scripts/compare/server.js';
import { describeProtocol } from '../server/protocol/index.js';
import { httpClient } from '../support/http.js';

const server = await startServer(34, DEFAULT_ADMISSION);
server.startControllers();
afterAll(() => server.stop());

describeProtocol(httpClient(server.connection));
