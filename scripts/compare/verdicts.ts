/** A server's verdict on a case, as asked for or as recorded. */

import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Case } from './cases.js';
import type { Client, KubernetesObject } from './client.js';

export interface Verdict extends Case {
  accepted: boolean;
  stage?: 'decode' | 'validate';
  fields?: string[];
  message?: string;
  /** Absent from a recording that was made without them. */
  warnings?: string[];
  /** In a recording, the CRD of a custom resource that has one of its own. */
  crd?: KubernetesObject;
  /** What the server made of an accepted object. */
  reply?: unknown;
}

export interface Status {
  message?: string;
  details?: { causes?: { field?: string }[] };
}

/** Refusals that one cluster's flags, state or admission decide. */
export const DEPENDS_ON_CLUSTER =
  /failed to allocate|provided (?:port|IP) .*(?:not in the valid range|already allocated)|not configured on this cluster|cluster is not configured|admin access to devices|to verify admin access|when serviceAccountName is not set|failed to lookup namespace|does not match the namespace sent/i;

/** A refusal's message without the name of the object. */
export const reasonIn = (message: string): string => message.replace(/^.*? is invalid: /, '');

/** The verdict, or nothing if it is not the object's own doing. */
export async function ask(client: Client, one: Case): Promise<Verdict | undefined> {
  // A request that makes the server panic ends its connection.
  const { status, body, warnings } = await client.create(one.object).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ECONNRESET') throw error;
    return { status: 503, body: {}, warnings: [] };
  });
  if (status < 300) return { ...one, accepted: true, warnings, reply: body };
  const { message = '', details } = body as Status;
  if (![400, 422, 500].includes(status) || DEPENDS_ON_CLUSTER.test(message)) return undefined;
  // An object that names no namespace goes wherever its sender says, and here that is `default`.
  if (!one.object.metadata?.namespace && /match (?:metadata|event)\.namespace/.test(message)) return undefined;
  const fields = details?.causes?.flatMap(({ field }) => field ?? []) ?? [];
  return { ...one, accepted: false, stage: status === 422 ? 'validate' : 'decode', fields, message };
}

export function readText(path: string): string {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
}

/** One JSON verdict a line. */
export function readVerdicts(path: string): Verdict[] {
  return readText(path)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Verdict);
}

export function writeJsonLines(path: string, rows: unknown[]): void {
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}

/** What differs between two replies to the same request. */
const VARIES =
  /^(?:uid|creationTimestamp|lastPhaseTransitionTime|lastTransitionTime|timeAdded|managedFields|selfLink|clusterIPs?|nodePort|healthCheckNodePort|qosClass|(?:batch.kubernetes.io\/)?(?:controller-uid|job-name))$/;

/** A reply as text, without what varies, and with Go's nil and empty collections alike. */
export function essenceOf(reply: unknown): string {
  const isGenerated = /"generateName"|"kind":"LimitRange"/.test(JSON.stringify(reply));
  return JSON.stringify(reply, (key, value: unknown) => {
    const empty = value === null || (Array.isArray(value) && value.length === 0);
    return empty || VARIES.test(key) || (isGenerated && /(?:^|\.)name$/.test(key)) ? undefined : value;
  });
}
