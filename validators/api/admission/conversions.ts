import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';

const GROUP = 'admissionregistration.k8s.io';

export const ADMISSION: Conversion[] = [
  {
    kinds: ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'],
    from: [`${GROUP}/v1beta1`],
    to: [`${GROUP}/v1`],
    keeps: {
      'webhooks[]': {
        admissionReviewVersions: ['v1beta1'],
        failurePolicy: 'Ignore',
        matchPolicy: 'Exact',
        timeoutSeconds: 30,
      },
    },
    convert: (configuration) => configuration.each('webhooks[]').forEach(allowDryRuns),
  },
  {
    kinds: ['MutatingAdmissionPolicyBinding', 'ValidatingAdmissionPolicyBinding'],
    from: [`${GROUP}/v1alpha1`],
    to: versionsOf(GROUP, 'v1beta1', 'v1'),
    keeps: { 'spec.paramRef': { parameterNotFoundAction: 'Deny' } },
  },
  {
    kinds: ['ValidatingAdmissionPolicyBinding'],
    from: [`${GROUP}/v1alpha1`],
    to: versionsOf(GROUP, 'v1beta1', 'v1'),
    // 1.26 had no such field, and always denied.
    keeps: { spec: { validationActions: ['Deny'] } },
  },
];

/** v1 has no way to keep dry runs from a webhook. */
function allowDryRuns(webhook: Draft): void {
  const given = webhook.get('sideEffects') ?? (webhook.isPartial ? undefined : 'Unknown');
  if (given !== 'Unknown' && given !== 'Some') return;
  const nearest = given === 'Some' ? 'NoneOnDryRun' : 'None';
  webhook.set('sideEffects', nearest);
  webhook.warn(
    'sideEffects',
    'data-loss',
    `was ${given}, which v1 does not allow, and is now ${nearest}; dry runs will reach the webhook, so make sure that it changes nothing on one`,
  );
}
