const apiVersion = 'admissionregistration.k8s.io/v1';
const resourceRules = [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['*'], resources: ['deployments'] }];

/** A policy for Deployments, and a binding that denies. */
export const policyWith = (spec, binding = {}) => [
  {
    apiVersion,
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name: 'rule' },
    spec: { matchConstraints: { resourceRules }, ...spec },
  },
  {
    apiVersion,
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata: { name: 'rule' },
    spec: { policyName: 'rule', validationActions: ['Deny'], ...binding },
  },
];

export const namespaceWith = (labels) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'default', labels },
});
