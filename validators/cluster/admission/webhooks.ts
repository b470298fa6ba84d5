/** The cluster calls no webhook. A write that a server would send to one gets a warning. */
import type { MatchResources, ValidatingWebhookConfiguration } from 'kubeshape/input/admissionregistration/v1';
import { builtIn } from '../registry.js';
import { matchedVersion } from './matching.js';
import type { Plugin } from './plugin.js';

function uncalledWebhooks(type: 'Mutating' | 'Validating'): Plugin {
  const configurations = builtIn('admissionregistration.k8s.io/v1', `${type}WebhookConfiguration`);
  return {
    name: `${type}AdmissionWebhook`,
    operations: ['CREATE', 'UPDATE', 'DELETE'],
    validate(write) {
      if (write.resource.group === configurations.group) return;
      for (const { webhooks = [] } of write.storage.list<ValidatingWebhookConfiguration>(configurations)) {
        for (const { name, rules, ...selectors } of webhooks) {
          if (!rules || !matchedVersion({ ...selectors, resourceRules: rules } as MatchResources, write)) continue;
          write.run.warn(
            [],
            'unchecked',
            `a server would ask the webhook ${JSON.stringify(name)}, which is not called here`,
          );
        }
      }
    },
  };
}

export const mutatingAdmissionWebhook = uncalledWebhooks('Mutating');
export const validatingAdmissionWebhook = uncalledWebhooks('Validating');
