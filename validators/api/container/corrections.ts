import type { Choice } from '../../checks/choices.js';
import { dnsLabel, portName } from '../../formats/names.js';
import { descendingPath, pathWithoutBacksteps } from '../../formats/paths.js';
import { containerResourceName } from '../../formats/resource-names.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { atMostOne, exactlyOne, onlyWith } from '../meta/choices.js';
import { byGate } from '../meta/gated-limits.js';
import { loneContainerIsSound } from '../pod/pod-spec.js';
import { containerResourcesAreComplete, loneResourcesAreComplete, requestsFitLimits } from './compute-resources.js';
import { httpHeaderName } from './formats.js';
import { readinessHasNoGracePeriod } from './handlers.js';

const evidence = 'dry-run create on 1.17 to 1.34, and the source of 1.35';

const succeedsAtOnce = (probe: string): Choice => ({
  in: [probe],
  has: { successThreshold: [1] },
  code: 'invalid',
  advice: 'only a readinessProbe takes more',
});

export const containers: Correction = {
  reason: 'A container has a name and an image, and the server fills in its policies.',
  evidence,
  definitions: {
    'core/v1.{Container,EphemeralContainer}': {
      fields: {
        name: { required: true, format: dnsLabel },
        image: { required: true },
        // Its default depends on the image's tag.
        imagePullPolicy: { written: true },
        terminationMessagePath: { default: '/dev/termination-log' },
        terminationMessagePolicy: { default: 'File' },
        // Without the gate, the server drops every value that it does not support.
        restartPolicy: {
          enum: ['Always', 'Never', 'OnFailure'],
          unchecked: { since: 34, without: 'ContainerRestartRules' },
        },
        restartPolicyRules: { maxItems: 20 },
        resizePolicy: { unique: 'resourceName' },
        ports: { unique: 'name' },
        volumeMounts: { unique: 'mountPath' },
        volumeDevices: [{ unique: 'name' }, { unique: 'devicePath' }],
        startupProbe: { gate: 'StartupProbe' },
      },
      alone: [loneContainerIsSound],
    },
    'core/v1.Container': {
      choices: [
        succeedsAtOnce('livenessProbe'),
        succeedsAtOnce('startupProbe'),
        onlyWith('restartPolicy', 'restartPolicyRules'),
      ],
      invariants: [readinessHasNoGracePeriod],
      rules: [containerResourcesAreComplete],
    },
    'core/v1.ContainerPort': {
      fields: {
        name: { format: portName },
        containerPort: { required: true, min: 1, max: 65_535 },
        hostPort: { min: 0, max: 65_535 },
        protocol: { default: 'TCP' },
      },
    },
    'core/v1.ContainerResizePolicy': {
      fields: {
        resourceName: { enum: ['cpu', 'memory'] },
        restartPolicy: { enum: ['NotRequired', 'RestartContainer'] },
      },
    },
    'core/v1.ContainerRestartRule': {
      fields: {
        action: [
          { enum: ['Restart', 'RestartAllContainers'] },
          { oneOf: ['Restart'], without: 'RestartAllContainersOnContainerExits' },
        ],
        exitCodes: { required: true },
      },
    },
    'core/v1.ContainerRestartRuleOnExitCodes': {
      fields: { operator: { enum: ['In', 'NotIn'] }, values: { maxItems: 255 } },
    },
  },
};

const namedOrNumberedPort: FieldCorrection = { required: true, min: 1, max: 65_535, format: portName };

export const probesAndHooks: Correction = {
  reason: 'A probe or a hook does one thing, and a zero in a probe stands for the default.',
  evidence,
  definitions: {
    'core/v1.Probe': {
      fields: {
        // 1.23 keeps and checks it, though its gate is off.
        grpc: { gate: false },
        initialDelaySeconds: { min: 0 },
        timeoutSeconds: { min: 0, default: 1 },
        periodSeconds: { min: 0, default: 10 },
        successThreshold: { min: 0, default: 1 },
        failureThreshold: { min: 0, default: 3 },
        terminationGracePeriodSeconds: { min: 1, gate: 'ProbeTerminationGracePeriod' },
      },
      choices: [exactlyOne('exec', 'httpGet', 'tcpSocket', 'grpc')],
    },
    'core/v1.LifecycleHandler': { choices: [exactlyOne('exec', 'httpGet', 'tcpSocket', 'sleep')] },
    'core/v1.ExecAction': { fields: { command: { required: true } } },
    'core/v1.HTTPGetAction': {
      fields: { port: namedOrNumberedPort, path: { default: '/' }, scheme: { default: 'HTTP' } },
    },
    'core/v1.HTTPHeader': { fields: { name: { required: true, format: httpHeaderName } } },
    'core/v1.TCPSocketAction': { fields: { port: namedOrNumberedPort } },
    'core/v1.GRPCAction': { fields: { port: { required: true, min: 1, max: 65_535 } } },
    'core/v1.SleepAction': {
      fields: {
        seconds: byGate('PodLifecycleSleepActionAllowZero', { min: 1 }, { min: 0 }),
      },
    },
    'core/v1.Lifecycle': { fields: { stopSignal: { gate: 'ContainerStopSignals' } } },
  },
};

export const mountsAndDevices: Correction = {
  reason: 'A mount or a device names a volume and a place, and cannot climb out of either.',
  evidence,
  definitions: {
    'core/v1.VolumeMount': {
      fields: {
        name: { required: true },
        mountPath: { required: true },
        subPath: { format: descendingPath },
        subPathExpr: { format: descendingPath, gate: 'VolumeSubpathEnvExpansion' },
        recursiveReadOnly: { enum: ['Disabled', 'Enabled', 'IfPossible'] },
      },
      choices: [
        atMostOne('subPath', 'subPathExpr'),
        {
          unless: { readOnly: [true], mountPropagation: ['None', null] },
          has: { recursiveReadOnly: ['Disabled', null] },
          code: 'forbidden',
        },
      ],
    },
    'core/v1.VolumeDevice': {
      fields: { name: { required: true }, devicePath: { required: true, format: pathWithoutBacksteps } },
    },
  },
};

const resourceAmounts: FieldCorrection = { keys: containerResourceName, items: { min: 0 } };

export const computeResources: Correction = {
  reason: 'Requests and limits are amounts of known resources, and no request is above its limit.',
  evidence,
  definitions: {
    'core/v1.ResourceRequirements': {
      fields: { requests: resourceAmounts, limits: resourceAmounts },
      invariants: [requestsFitLimits],
      alone: [loneResourcesAreComplete],
    },
    'core/v1.ResourceClaim': { fields: { name: { required: true }, request: { format: dnsLabel } } },
  },
};
