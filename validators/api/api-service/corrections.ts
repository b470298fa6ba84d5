import { dnsSubdomain, letterFirstDnsLabel, pathSegment } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { atMostOne, onlyWith } from '../meta/choices.js';
import { PORT } from '../service/address-limits.js';
import { apiServiceIsNamedForItsApi } from './api-services.js';

export const apiServices: Correction = {
  reason: 'An APIService is named for the version of the group that it serves, and only a remote one has TLS settings.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'apiregistration/*.APIService': { name: pathSegment, rules: [apiServiceIsNamedForItsApi] },
    'apiregistration/*.APIServiceSpec': {
      fields: {
        group: { format: dnsSubdomain },
        version: { required: true, format: letterFirstDnsLabel },
        groupPriorityMinimum: { required: true, min: 1, max: 20_000 },
        versionPriority: { required: true, min: 1, max: 1000 },
      },
      choices: [
        { if: { version: true }, unless: { version: ['v1'] }, has: { group: true } },
        onlyWith('service', 'caBundle', 'insecureSkipTLSVerify'),
        { if: { service: true }, ...atMostOne('caBundle', 'insecureSkipTLSVerify') },
      ],
    },
    'apiregistration/*.ServiceReference': {
      fields: { name: { required: true }, namespace: { required: true }, port: { ...PORT, default: 443 } },
    },
  },
};
