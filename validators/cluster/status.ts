/** A refusal as the `Status` that a server sends. Clients go by its code, reason, details and causes. */
import type { Status, StatusCause } from 'kubeshape/output/meta/v1';
import type { Issue, IssueCode } from '../core/issue.js';
import { groupOf } from '../core/kind-facts.js';
import type { Reason, Refusal, Request } from './request.js';
import { DEFAULT_NAMESPACE, type Resource } from './resource.js';
import type { Stored } from './store.js';

const CODES: Record<Reason, number> = {
  BadRequest: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  MethodNotAllowed: 405,
  AlreadyExists: 409,
  Conflict: 409,
  RequestEntityTooLarge: 413,
  UnsupportedMediaType: 415,
  Invalid: 422,
  InternalError: 500,
};

const CAUSES: Partial<Record<IssueCode, string>> = {
  required: 'FieldValueRequired',
  enum: 'FieldValueNotSupported',
  duplicate: 'FieldValueDuplicate',
  'not-found': 'FieldValueNotFound',
  forbidden: 'FieldValueForbidden',
  'too-long': 'FieldValueTooLong',
  'too-many': 'FieldValueTooMany',
  type: 'FieldValueTypeInvalid',
};

function causeOf({ code, field, message, manager }: Issue): StatusCause {
  return manager === undefined
    ? { reason: CAUSES[code] ?? 'FieldValueInvalid', message, field }
    : { reason: 'FieldManagerConflict', message, field: `.${field}` };
}

export function statusOf(request: Request, { reason, namespace: namespaceState, issues }: Refusal): Status {
  const { apiVersion = '', kind = '', plural = kind } = request.resource as Partial<Resource>;
  const { namespace = DEFAULT_NAMESPACE, name = (request.body as Partial<Stored> | null)?.metadata?.name } = request;
  const group = groupOf(apiVersion);
  const status = (message: string, details?: Status['details']): Status => ({
    apiVersion: 'v1',
    kind: 'Status',
    metadata: {},
    status: 'Failure',
    message,
    reason,
    ...(details && { details }),
    code: CODES[reason],
  });
  if (namespaceState === 'missing') {
    return status(`namespaces "${namespace}" not found`, { name: namespace, kind: 'namespaces' });
  }

  const type = reason === 'Invalid' ? kind : plural;
  const subject = `${type}${group && `.${group}`} ${JSON.stringify(name ?? '')}`;
  const details = { ...(typeof name === 'string' && { name }), ...(group && { group }), kind: type };
  const said = issues.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
  switch (reason) {
    case 'NotFound':
      return status(`${subject} not found`, details);
    case 'AlreadyExists':
      return status(`${subject} already exists`, details);
    case 'Invalid':
      return status(`${subject} is invalid: ${said}`, { ...details, causes: issues.map(causeOf) });
    case 'Forbidden': {
      const causes = [{ reason: 'NamespaceTerminating', message: said, field: 'metadata.namespace' }];
      return status(`${subject} is forbidden: ${said}`, { ...details, ...(namespaceState && { causes }) });
    }
    case 'Conflict':
      return issues.some(({ manager }) => manager !== undefined)
        ? status(`the apply conflicts with other managers: ${said}`, { causes: issues.map(causeOf) })
        : status(`${subject} cannot be written: ${said}`, details);
    default:
      return status(`${subject}: ${said}`);
  }
}
