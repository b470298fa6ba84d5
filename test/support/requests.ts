import { requestFor, startApiServer, statusOf } from '../../validators/cluster/index.js';
import { stored } from './cluster.js';
import { outcome } from './outcome.js';

/** Creates some objects in a 1.34 server, and gives a function that writes to it. `said` is a refusal's HTTP code, and the outcome. */
export async function serverWith(...objects) {
  const api = await startApiServer({ kubernetes: '1.34' });
  async function send(verb, object, options = {}) {
    const request = { ...requestFor(verb, object), ...options };
    const response = api.write(request);
    return { ...response, said: `${response.ok ? '' : statusOf(request, response).code} ${outcome(response)}`.trim() };
  }
  for (const object of objects) stored(await send('create', object));
  return send;
}
