import { afterAll } from 'vitest';
import { serve } from '../../server/index.js';
import { connectionOf, httpClient } from '../support/http.js';
import { describeProtocol } from './protocol/index.js';

const server = await serve({ kubernetes: '1.34' });
afterAll(server.close);

describeProtocol(httpClient(connectionOf(server)));
