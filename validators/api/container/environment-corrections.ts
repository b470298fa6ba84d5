import { configKey, dnsLabel, dnsSubdomain } from '../../formats/names.js';
import { pathWithoutBacksteps } from '../../formats/paths.js';
import type { Correction } from '../../model/correction.js';
import { atMostOne, exactlyOne } from '../meta/choices.js';
import { byGate } from '../meta/gated-limits.js';
import { divisorIsUnit } from '../volume/downward-api.js';
import { selectorNamesExposedField, variableReadsExposedField } from './environment.js';
import {
  exposedBasicResource,
  exposedResource,
  plainVariableName,
  variableName,
  variableSourceName,
} from './environment-formats.js';

const evidence = 'dry-run create on 1.17 to 1.34, and the source of 1.35';

const variableNames = byGate(
  'RelaxedEnvironmentVariableValidation',
  { format: plainVariableName },
  { format: variableName },
);

export const environmentVariables: Correction = {
  reason: 'A variable has a well-formed name, and a value or one complete source.',
  evidence,
  definitions: {
    'core/v1.EnvVar': {
      fields: { name: [{ required: true }, ...variableNames] },
      choices: [atMostOne('value', 'valueFrom')],
    },
    'core/v1.EnvVarSource': {
      choices: [exactlyOne('fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef')],
      invariants: [variableReadsExposedField],
    },
    'core/v1.{ConfigMap,Secret}KeySelector': {
      fields: { name: { required: true, format: dnsSubdomain }, key: { required: true, format: configKey } },
    },
    'core/v1.FileKeySelector': {
      fields: {
        key: { required: true, format: variableName },
        path: { required: true, format: pathWithoutBacksteps },
        volumeName: { required: true, format: dnsLabel },
      },
    },
    'core/v1.EnvFromSource': { fields: { prefix: variableNames }, choices: [exactlyOne('configMapRef', 'secretRef')] },
    'core/v1.{ConfigMap,Secret}EnvSource': { fields: { name: { required: true, format: variableSourceName } } },
  },
};

export const downwardApiSelectors: Correction = {
  reason: 'A pod can read only some of its own fields and resources.',
  evidence,
  definitions: {
    'core/v1.ObjectFieldSelector': {
      fields: { apiVersion: { oneOf: ['v1'], default: 'v1' }, fieldPath: { required: true } },
      alone: [selectorNamesExposedField],
    },
    'core/v1.ResourceFieldSelector': {
      fields: {
        resource: [
          { required: true },
          ...byGate('DownwardAPIHugePages', { format: exposedBasicResource }, { format: exposedResource }),
        ],
      },
      rules: [divisorIsUnit],
    },
  },
};
