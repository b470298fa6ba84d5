import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { ACCESS_REVIEW } from '../moves.js';

const RBAC = 'rbac.authorization.k8s.io';

export const ACCESS: Conversion[] = [
  ACCESS_REVIEW,
  {
    kinds: ['ClusterRoleBinding', 'RoleBinding'],
    from: [`${RBAC}/v1alpha1`],
    to: versionsOf(RBAC, 'v1beta1', 'v1'),
    convert: (binding) => binding.each('subjects[]').forEach(convertSubject),
  },
];

/** A subject's kind implies its group. In v1alpha1 alone, the user `*` is everyone who has signed in. */
function convertSubject(subject: Draft): void {
  subject.remove('apiVersion');
  if (subject.get('kind') !== 'User' || subject.get('name') !== '*') return;
  subject.set('kind', 'Group');
  subject.set('name', 'system:authenticated');
}
