/** The options of each verb, from the query or, for a delete, from the body. */
import type { Request, Selection } from '../validators/cluster/index.js';
import { type Fields, isObject } from '../validators/core/values.js';
import { either, show } from '../validators/core/wording.js';
import type { Exchange } from './exchange.js';
import { failure, type StatusError } from './status.js';

class Options {
  readonly #kind: string;
  readonly #given: Fields;

  constructor(kind: string, given: Fields) {
    this.#kind = kind;
    this.#given = given;
  }

  text(name: string): string | undefined {
    const value = this.#given[name] ?? '';
    if (typeof value !== 'string') throw failure('BadRequest', `${name} must be a string, not ${show(value)}`);
    return value || undefined;
  }

  /** To a server, all but `0` and `false` is true. */
  flag(name: string): boolean | undefined {
    const value = this.#given[name] ?? undefined;
    return typeof value === 'string' ? !/^(?:0|false)$/i.test(value) : value === undefined ? undefined : !!value;
  }

  integer(name: string): number | undefined {
    const value = this.#given[name] ?? '';
    if (value === '') return undefined;
    if (Number.isInteger(value) || (typeof value === 'string' && /^-?\d+$/.test(value))) return Number(value);
    throw failure('BadRequest', `${name} must be a whole number, not ${show(value)}`);
  }

  oneOf<const T extends string>(name: string, choices: T[], value: unknown = this.text(name)): T | undefined {
    if (value === undefined || choices.includes(value as T)) return value as T | undefined;
    throw this.invalid(name, 'NotSupported', `must be ${either(choices, show)}, not ${show(value)}`);
  }

  get dryRun(): boolean {
    return [this.#given['dryRun'] ?? []].flat().filter((value) => this.oneOf('dryRun', ['All'], value)).length > 0;
  }

  invalid(field: string, cause: string, message: string): StatusError {
    const details = {
      group: 'meta.k8s.io',
      kind: this.#kind,
      causes: [{ reason: `FieldValue${cause}`, message, field }],
    };
    return failure('Invalid', `${this.#kind} is invalid: ${field}: ${message}`, details);
  }
}

const fieldsOf = ({ query }: Exchange): Fields => ({ ...Object.fromEntries(query), dryRun: query.getAll('dryRun') });

const OPTION_KINDS = { create: 'CreateOptions', update: 'UpdateOptions', patch: 'PatchOptions', apply: 'PatchOptions' };

export function writeOptions(exchange: Exchange, verb: keyof typeof OPTION_KINDS): Partial<Request> {
  const options = new Options(OPTION_KINDS[verb], fieldsOf(exchange));
  const [manager, force] = [options.text('fieldManager'), options.flag('force')];
  if (verb === 'apply' && !manager) throw options.invalid('fieldManager', 'Required', 'is required in an apply');
  if (verb === 'patch' && force !== undefined) throw options.invalid('force', 'Forbidden', 'is only for an apply');
  if (manager && manager.length > 128) {
    throw options.invalid('fieldManager', 'TooLong', 'must have at most 128 characters');
  }
  if (manager && /\p{C}/u.test(manager)) throw options.invalid('fieldManager', 'Invalid', 'must be printable');
  const [agent = ''] = (exchange.request.headers['user-agent'] ?? '').split('/');
  return {
    dryRun: options.dryRun,
    fieldManager: manager ?? (agent.replace(/\p{C}/gu, '').slice(0, 128) || 'unknown'),
    fieldValidation: options.oneOf('fieldValidation', ['Ignore', 'Warn', 'Strict']) ?? 'Warn',
    force,
  };
}

export function deleteOptions(exchange: Exchange, body: unknown = fieldsOf(exchange)): Partial<Request> {
  const preconditions = isObject(body) && (body['preconditions'] ?? {});
  if (!isObject(body) || !isObject(preconditions)) throw failure('BadRequest', 'the body must be a DeleteOptions');
  const options = new Options('DeleteOptions', { ...body, ...preconditions });
  const policy = options.oneOf('propagationPolicy', ['Background', 'Foreground', 'Orphan']);
  const orphans = options.flag('orphanDependents');
  if (policy && orphans !== undefined) {
    throw options.invalid('propagationPolicy', 'Invalid', 'cannot be given together with orphanDependents');
  }
  return {
    dryRun: options.dryRun,
    gracePeriodSeconds: options.integer('gracePeriodSeconds'),
    propagationPolicy: orphans === undefined ? policy : orphans ? 'Orphan' : 'Background',
    preconditions: body['preconditions']
      ? { uid: options.text('uid'), resourceVersion: options.text('resourceVersion') }
      : undefined,
  };
}

export interface ListOptions {
  selection: Selection;
  /** 0 stands for any. */
  revision: number;
  isExact: boolean;
  limit: number;
  continue: string | undefined;
  timeoutSeconds: number | undefined;
  allowWatchBookmarks: boolean;
  sendInitialEvents: boolean | undefined;
}

export const isWatch = (exchange: Exchange): boolean => !!new Options('ListOptions', fieldsOf(exchange)).flag('watch');

export function listOptions(exchange: Exchange, namespace: string | undefined, watches: boolean): ListOptions {
  const options = new Options('ListOptions', fieldsOf(exchange));
  const [revision, limit = 0] = [options.integer('resourceVersion'), options.integer('limit')];
  const match = options.oneOf('resourceVersionMatch', ['Exact', 'NotOlderThan']);
  const [token, sendInitialEvents] = [options.text('continue'), options.flag('sendInitialEvents')];
  const forbid = (isWrong: unknown, field: string, message: string): void => {
    if (isWrong) throw options.invalid(field, 'Forbidden', message);
  };
  if (watches) {
    const wanted = sendInitialEvents === undefined ? undefined : 'NotOlderThan';
    forbid(match !== wanted, 'resourceVersionMatch', 'must be NotOlderThan with sendInitialEvents, and unset without');
  } else {
    forbid(sendInitialEvents !== undefined, 'sendInitialEvents', 'is only for a watch');
    forbid(match && revision === undefined, 'resourceVersionMatch', 'needs a resourceVersion');
    forbid(match && token, 'resourceVersionMatch', 'cannot be given together with continue');
    forbid(match === 'Exact' && !revision, 'resourceVersionMatch', 'cannot be Exact for the resourceVersion 0');
  }
  if (revision && (revision < 0 || token)) {
    throw failure('BadRequest', 'resourceVersion cannot be negative, or go with continue');
  }
  return {
    selection: {
      namespace,
      labelSelector: options.text('labelSelector'),
      fieldSelector: options.text('fieldSelector'),
    },
    revision: revision ?? 0,
    isExact: match ? match === 'Exact' : limit > 0,
    limit,
    continue: token,
    timeoutSeconds: options.integer('timeoutSeconds'),
    allowWatchBookmarks: !!options.flag('allowWatchBookmarks'),
    sendInitialEvents,
  };
}
