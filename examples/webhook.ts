/**
 * A mutating webhook that gives each container of a new Pod a memory limit, if it has none.
 * It speaks plain HTTP on loopback; in a cluster, put it behind TLS.
 *
 *     npx tsx examples/webhook.ts 8080
 */
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import type { AdmissionResponse } from 'kubeshape/input/admission/v1';
import type { Pod as Admitted } from 'kubeshape/input/core/v1';
import { AdmissionReview } from 'kubeshape/validators/admission/v1';
import { Pod } from 'kubeshape/validators/core/v1';

const PodReview = AdmissionReview.of(Pod);

function patchOf({ spec }: Admitted): object[] {
  return spec.containers.flatMap(({ resources }, i) => {
    const value = { ...resources, limits: { ...resources?.limits, memory: '256Mi' } };
    const hasMemory = resources?.limits?.['memory'] ?? resources?.requests?.['memory'];
    return hasMemory ? [] : { op: 'add', path: `/spec/containers/${i}/resources`, value };
  });
}

function answer(body: unknown): AdmissionReview {
  const { request } = PodReview.parse(body);
  if (!request) throw new Error('the review has no request');
  const response: AdmissionResponse = { uid: request.uid, allowed: true };
  const patch = request.object ? patchOf(request.object) : [];
  if (patch.length > 0) Object.assign(response, { patchType: 'JSONPatch', patch: btoa(JSON.stringify(patch)) });
  return AdmissionReview.create({ response });
}

const server = createServer((request, response) => {
  json(request)
    .then((body) => response.setHeader('content-type', 'application/json').end(JSON.stringify(answer(body))))
    .catch((error: unknown) => response.writeHead(400).end(String(error)));
});
server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () => console.log(JSON.stringify(server.address())));
