import type { ServiceAccount } from 'kubeshape/input/core/v1';
import type { Subject } from 'kubeshape/input/rbac/v1';
import type { Strategies } from '../../model/strategy.js';

function keepOnlySecretNames(account: ServiceAccount): void {
  if (account.secrets) account.secrets = account.secrets.map(({ name }) => (name ? { name } : {}));
}

export const ACCESS: Strategies = {
  'rbac/*.{Cluster,}Role{,Binding}': { allowCreateOnUpdate: true },
  'rbac/{v1,v1beta1}.Subject': {
    setDefaults(subject: Subject) {
      if (subject.kind === 'User' || subject.kind === 'Group') subject.apiGroup ??= 'rbac.authorization.k8s.io';
    },
  },
  'core/v1.ServiceAccount': { prepareForCreate: keepOnlySecretNames, prepareForUpdate: keepOnlySecretNames },
};
