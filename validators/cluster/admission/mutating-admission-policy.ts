/** The cluster runs no MutatingAdmissionPolicy. A write that a server would give to one gets a warning. */
import type { MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding } from 'kubeshape/input/admissionregistration/v1';
import { builtIn } from '../registry.js';
import { matchedVersion } from './matching.js';
import type { Plugin } from './plugin.js';

const POLICIES = builtIn('admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy');
const BINDINGS = builtIn('admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicyBinding');

export const mutatingAdmissionPolicy: Plugin = {
  name: 'MutatingAdmissionPolicy',
  operations: ['CREATE', 'UPDATE'],
  validate(write) {
    const { store } = write.storage;
    // The fields that are read here are the same in every version, so the objects are read as they are stored.
    for (const { object } of write.resource.group === POLICIES.group ? [] : store.list(BINDINGS.key)) {
      const { policyName = '', matchResources = {} } = (object as Partial<MutatingAdmissionPolicyBinding>).spec ?? {};
      const policy = store.get(POLICIES.addressOf('', policyName))?.object as MutatingAdmissionPolicy | undefined;
      const constraints = policy?.spec?.matchConstraints;
      if (!constraints || !matchedVersion(constraints, write) || !matchedVersion(matchResources, write)) continue;
      write.run.warn(
        [],
        'unchecked',
        `a server would let the policy ${JSON.stringify(policyName)} change it, which is not done here`,
      );
    }
  },
};
