/** The refusals that are about a request and not about its object. Those about the object are the cluster's. */
import type { Status, StatusDetails } from 'kubeshape/output/meta/v1';
import { UsageError } from '../validators/core/issue.js';

const CODES = {
  BadRequest: 400,
  Unauthorized: 401,
  NotFound: 404,
  MethodNotAllowed: 405,
  NotAcceptable: 406,
  Expired: 410,
  RequestEntityTooLarge: 413,
  UnsupportedMediaType: 415,
  Invalid: 422,
  InternalError: 500,
  NotImplemented: 501,
  Timeout: 504,
};

export const STATUS = { apiVersion: 'v1', kind: 'Status', metadata: {} } as const;

/** Ends a request, which is answered with the status. */
export class StatusError extends Error {
  readonly status: Status;

  constructor(status: Status) {
    super(status.message);
    this.status = status;
  }
}

export function failure(reason: keyof typeof CODES, message: string, details?: StatusDetails): StatusError {
  return new StatusError({
    ...STATUS,
    status: 'Failure',
    message,
    reason,
    ...(details && { details }),
    code: CODES[reason],
  });
}

export const noSuchPath = (path: string): StatusError =>
  failure('NotFound', `the server could not find the requested resource: ${path}`, {});

export const notAllowed = (method: string, path: string): StatusError =>
  failure('MethodNotAllowed', `${path} does not take ${method}`, {});

export const expired = (revision: number): StatusError =>
  failure('Expired', `too old resource version: ${revision}; list again, without it`);

/** The cluster throws a `UsageError` for a selector that it cannot read. */
export function statusFor(error: unknown): Status {
  if (error instanceof StatusError) return error.status;
  return failure(error instanceof UsageError ? 'BadRequest' : 'InternalError', (error as Error).message).status;
}
