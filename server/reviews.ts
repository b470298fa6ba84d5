/** The kinds that ask who a client is and what it may do. There is one user, who may do anything. */
import { type Resource, type Stored, statusOf } from '../validators/cluster/index.js';
import type { Fields } from '../validators/core/values.js';
import { ADMIN, type Exchange } from './exchange.js';
import { StatusError } from './status.js';

const ANY = ['*'];

function forAnother(exchange: Exchange): Fields {
  exchange.warn('kubeshape does not evaluate RBAC, and allows every user everything');
  return { allowed: true };
}

const ANSWERS: Record<string, Record<string, (exchange: Exchange, spec: Fields) => Fields>> = {
  'authentication.k8s.io/v1': {
    SelfSubjectReview: () => ({ userInfo: ADMIN }),
    TokenReview: ({ credentials }, { token }) =>
      credentials.isToken(String(token))
        ? { authenticated: true, user: ADMIN }
        : { user: {}, error: 'the token is not known' },
  },
  'authorization.k8s.io/v1': {
    LocalSubjectAccessReview: forAnother,
    SelfSubjectAccessReview: () => ({ allowed: true }),
    SelfSubjectRulesReview: () => ({
      resourceRules: [{ verbs: ANY, apiGroups: ANY, resources: ANY }],
      nonResourceRules: [{ verbs: ANY, nonResourceURLs: ANY }],
      incomplete: false,
    }),
    SubjectAccessReview: forAnother,
  },
};

export const REVIEWS = Object.entries(ANSWERS).flatMap(([apiVersion, kinds]) =>
  Object.keys(kinds).map((kind) => ({ apiVersion, kind })),
);

export async function review(exchange: Exchange, resource: Resource, body: unknown): Promise<Stored> {
  const { validate } = await import('../validators/index.js');
  const { apiVersion, kind } = resource;
  const object = { metadata: {}, ...(body as object), apiVersion, kind } as Stored;
  const result = validate(object, { kubernetes: `1.${exchange.release.minor}` });
  if (!result.ok) throw new StatusError(statusOf({ verb: 'create', resource }, { ...result, reason: 'Invalid' }));
  return { ...object, status: ANSWERS[apiVersion]![kind]!(exchange, (object['spec'] ?? {}) as Fields) };
}
