import { containerVerdicts, specVerdicts, templateVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const tcpSocket = { port: 80 };
const exec = { command: ['true'] };
const live = (fields) => ({ livenessProbe: { tcpSocket, ...fields } });
const ready = (fields) => ({ readinessProbe: { tcpSocket, ...fields } });
const get = (httpGet) => ({ livenessProbe: { httpGet } });
const sleep = (seconds) => ({ lifecycle: { preStop: { sleep: { seconds } } } });
const grace = { terminationGracePeriodSeconds: 5 };

containerVerdicts('probes', [
  ['one action', live(), 'ok'],
  ['two actions', live({ exec }), 'forbidden livenessProbe.tcpSocket'],
  ['two actions in a patch', live({ exec }), 'forbidden livenessProbe.tcpSocket', { as: 'patch' }],
  ['no action', { livenessProbe: { periodSeconds: 5 } }, 'required livenessProbe'],
  ['no action in a patch', { livenessProbe: { periodSeconds: 5 } }, 'ok', { as: 'patch' }],
  ['gRPC', { livenessProbe: { grpc: tcpSocket } }, 'ok', on(23)],
  ['an empty startup probe', { startupProbe: {} }, 'required startupProbe', on(18)],
  ['an empty startup probe before its gate', { startupProbe: {} }, 'warns ignored startupProbe', on(17)],
  ['an empty command', { livenessProbe: { exec: { command: [] } } }, 'required livenessProbe.exec.command'],
  ['a named port', get({ port: 'http' }), 'ok'],
  ['a port number in a string', get({ port: '80' }), 'format livenessProbe.httpGet.port'],
  ['port 0', get({ port: 0 }), 'range livenessProbe.httpGet.port'],
  [
    'a header with "_"',
    get({ port: 80, httpHeaders: [{ name: 'a_b', value: '' }] }),
    'format livenessProbe.httpGet.httpHeaders[0].name',
  ],
  ['a zero for the default', live({ successThreshold: 0, periodSeconds: 0 }), 'ok'],
  ['two successes to be live', live({ successThreshold: 2 }), 'invalid livenessProbe.successThreshold'],
  ['two successes to be ready', ready({ successThreshold: 2 }), 'ok'],
  ['a grace period', live(grace), 'ok'],
  [
    'a grace period of 0',
    live({ terminationGracePeriodSeconds: 0 }),
    'range livenessProbe.terminationGracePeriodSeconds',
    on(25),
  ],
  ['a grace period for readiness', ready(grace), 'forbidden readinessProbe.terminationGracePeriodSeconds'],
  [
    'a grace period for readiness before its gate',
    ready(grace),
    'forbidden readinessProbe.terminationGracePeriodSeconds',
    on(21),
  ],
]);

containerVerdicts('hooks', [
  ['no action', { lifecycle: { postStart: {} } }, 'required lifecycle.postStart'],
  ['two actions', { lifecycle: { postStart: { exec, tcpSocket } } }, 'forbidden lifecycle.postStart.tcpSocket'],
  ['a sleep for the default grace period', sleep(30), 'ok', on(30)],
  ['a longer sleep', sleep(31), 'range lifecycle.preStop.sleep.seconds', on(30)],
  ['a sleep before its gate', sleep(31), 'required lifecycle.preStop', on(29)],
  ['no sleep at all', sleep(0), 'ok', on(33)],
  ['no sleep at all, too early', sleep(0), 'range lifecycle.preStop.sleep.seconds', on(32)],
]);

const negative = { terminationGracePeriodSeconds: -1, 'containers.0.lifecycle': sleep(1).lifecycle };
specVerdicts("a Pod's grace period", [
  ['a negative one stands for 1', negative, 'warns suspicious terminationGracePeriodSeconds'],
]);
templateVerdicts("a template's grace period", [
  [
    'a negative one stays',
    { 'spec.terminationGracePeriodSeconds': -1, 'spec.containers.0.lifecycle': sleep(1).lifecycle },
    'range spec.containers[0].lifecycle.preStop.sleep.seconds',
  ],
]);
