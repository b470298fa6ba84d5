import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { applyPatch } from 'rfc6902';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../generator/paths.js';

test('the webhook patches a Pod, and turns away what is no review', async () => {
  const webhook = spawn(process.execPath, ['--import', 'tsx', 'examples/webhook.ts', '0'], { cwd: ROOT });
  onTestFinished(() => void webhook.kill());
  const { port } = JSON.parse((await once(webhook.stdout, 'data'))[0]);
  const post = (body) => fetch(`http://127.0.0.1:${port}`, { method: 'POST', body: JSON.stringify(body) });

  const containers = [
    { name: 'a', image: 'a' },
    { name: 'b', image: 'b', resources: { limits: { memory: '1Gi' } } },
  ];
  const object = { apiVersion: 'v1', kind: 'Pod', metadata: { generateName: 'a-' }, spec: { containers } };
  const [kind, resource] = [
    { group: '', version: 'v1', kind: 'Pod' },
    { group: '', version: 'v1', resource: 'pods' },
  ];
  const request = { uid: '1', kind, resource, operation: 'CREATE', userInfo: {}, object, oldObject: null };
  const { response } = await (
    await post({ apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', request })
  ).json();
  expect(response).toMatchObject({ uid: '1', allowed: true, patchType: 'JSONPatch' });
  applyPatch(object, JSON.parse(atob(response.patch)));
  expect(containers.map(({ resources }) => resources.limits.memory)).toEqual(['256Mi', '1Gi']);
  expect((await post(object)).status).toBe(400);
});
