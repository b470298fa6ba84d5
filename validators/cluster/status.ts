/** A refusal as the `Status` that a server sends. Clients go by its code, reason, details and causes. */
import type { Status, StatusCause } from 'kubeshape/output/meta/v1';
import type { Issue, IssueCode } from '../core/issue.js';
import { groupOf } from '../core/kind-facts.js';
import { counted } from '../core/wording.js';
import type { Conflict } from './managed-fields/managers.js';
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

/** Clients search a refusal for the words by which the server tells of an unknown field. */
function sentenceOf({ code, field, message }: Issue): string {
  if (code === 'unknown-field') return `strict decoding error: unknown field ${JSON.stringify(field)}: it ${message}`;
  return field ? `${field}: ${message}` : message;
}

const causeOf = ({ code, field, message }: Issue): StatusCause => ({
  reason: CAUSES[code] ?? 'FieldValueInvalid',
  message,
  field,
});

/** Flux, Pulumi and Terraform parse both the field and the message, so their form is the server's. */
function causeOfConflict({ owner: { manager, operation, apiVersion, subresource }, path }: Conflict): StatusCause {
  const steps = path.map((member) => {
    const rest = member.slice('f:'.length);
    if (member.startsWith('f:')) return `.${rest}`;
    if (member.startsWith('v:')) return `[=${rest}]`;
    const keys = Object.entries(JSON.parse(rest) as object).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    return `[${keys.join()}]`;
  });
  const through = `${subresource ? ` with subresource "${subresource}"` : ''}${operation === 'Update' ? ` using ${apiVersion}` : ''}`;
  return {
    reason: 'FieldManagerConflict',
    message: `conflict with ${JSON.stringify(manager)}${through}`,
    field: steps.join(''),
  };
}

export function statusOf(request: Request, { reason, namespace: namespaceState, conflicts, issues }: Refusal): Status {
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
  const said = issues.map(sentenceOf).join('; ');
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
    case 'Conflict': {
      if (!conflicts) return status(`${subject} cannot be written: ${said}`, details);
      const causes = conflicts.map(causeOfConflict);
      const list = causes.map(({ message, field }) => `${message}: ${field}`).join('\n');
      return status(`Apply failed with ${counted(causes.length, 'conflict')}: ${list}`, { causes });
    }
    default:
      return status(`${subject}: ${said}`);
  }
}
