import { describe, expect, test } from 'vitest';
import { changed } from '../../../support/changed.js';
import { outcome } from '../../../support/outcome.js';
import { admitted } from '../../../support/pod-security.js';
import { app, pod } from '../../../support/pods.js';

const onHost = changed(pod, { 'spec.hostPID': true });
const template = { spec: onHost.spec };
const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', spec: { template } };
const cronJob = { apiVersion: 'batch/v1', kind: 'CronJob', spec: { jobTemplate: { spec: { template } } } };
const probing = changed(pod, { 'spec.containers.0.livenessProbe': { tcpSocket: { host: 'db', port: 1 } } });
const PROBE = 'pod-security spec.containers[0].livenessProbe.tcpSocket.host';
const enforce = 'baseline';

describe('labels', () => {
  test.each([
    ['none', onHost, {}, 'ok'],
    ['privileged', onHost, { enforce: 'privileged' }, 'ok'],
    ['enforce', onHost, { enforce }, 'pod-security spec.hostPID'],
    ['warn', onHost, { warn: 'baseline' }, 'warns pod-security spec.hostPID'],
    ['audit', onHost, { audit: 'restricted' }, 'ok'],
    ['an unreadable warn level', onHost, { warn: 'strict' }, 'ok'],
    ['a pinned version', probing, { enforce, 'enforce-version': 'v1.33' }, 'ok'],
    ['the next version', probing, { enforce, 'enforce-version': 'v1.34' }, PROBE],
    ['an unreadable version', probing, { enforce, 'enforce-version': '1.33' }, PROBE],
    ["a version past the server's", probing, { enforce, 'enforce-version': 'v1.34' }, 'ok', { minor: 33 }],
    [
      'a later warn version',
      probing,
      { enforce, 'enforce-version': 'v1.33', 'warn-version': 'latest' },
      `warns ${PROBE}`,
    ],
    ['a server without the plugin', onHost, { enforce }, 'ok', { minor: 22 }],
    ['the first with it', onHost, { enforce }, 'pod-security spec.hostPID', { minor: 23 }],
  ])('%s', (_name, object, modes, expected, options = {}) => {
    expect(outcome(admitted(object, modes, options))).toBe(expected);
  });

  test('an unreadable enforce level is restricted', () => {
    expect(admitted(pod, { enforce: 'strict' })).toEqual(admitted(pod, { enforce: 'restricted' }));
    expect(admitted(pod, { enforce: 'strict' }).ok).toBe(false);
  });

  test('a refused Pod is not warned of too', () => {
    expect(admitted(onHost, { enforce, warn: 'restricted' }).warnings).toEqual([]);
  });
});

describe('workloads', () => {
  const WARNS = 'warns pod-security spec.template.spec.hostPID';
  test.each([
    ['enforce only warns', deployment, { enforce }, WARNS, { minor: 26 }],
    ['and at first said nothing', deployment, { enforce }, 'ok', { minor: 25 }],
    ['a warn level of its own wins', deployment, { enforce, warn: 'privileged' }, 'ok'],
    ['an update is warned of again', deployment, { enforce }, WARNS, { old: deployment }],
    ['a CronJob', cronJob, { enforce }, 'warns pod-security spec.jobTemplate.spec.template.spec.hostPID'],
    [
      'a PodTemplate',
      { ...pod, kind: 'PodTemplate', template },
      { enforce },
      'warns pod-security template.spec.hostPID',
    ],
    ['a custom kind of the same name', { ...deployment, apiVersion: 'example.com/v1' }, { enforce }, 'ok'],
  ])('%s', (_name, object, modes, expected, options = {}) => {
    expect(outcome(admitted(object, modes, options))).toBe(expected);
  });
});

describe('an update of a Pod', () => {
  const seccomp = { 'metadata.annotations': { 'seccomp.security.alpha.kubernetes.io/pod': 'runtime/default' } };
  test.each([
    ['of labels is exempt', { 'metadata.labels': { a: 'b' } }, true, 34],
    ['of tolerations is exempt', { 'spec.tolerations': [{ operator: 'Exists' }] }, true, 34],
    ['of an image is not', { 'spec.containers.0.image': 'other' }, false, 34],
    ['that adds an ephemeral container is not', { 'spec.ephemeralContainers': [app] }, false, 34],
    ['of a seccomp annotation was not', seccomp, false, 26],
    ['of a seccomp annotation is exempt', seccomp, true, 27],
  ])('%s', (_name, changes, ok, minor) => {
    expect(admitted(changed(onHost, changes), { enforce }, { old: onHost, minor }).ok).toBe(ok);
  });
});
