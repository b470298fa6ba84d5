/** Says where an issue may be no fault of the object's, but of how kubeshape was run. */
import type { Issue } from '../core/issue.js';
import { isObject } from '../core/values.js';
import type { FiledManifest } from './documents.js';
import { chartTemplatesOf } from './helm.js';
import type { Host } from './host.js';
import type { Role } from './kustomize/references.js';
import { issuesIn, type Judge } from './results.js';
import { isSopsFile, mayHoldUnknown, withUnknowns } from './unknowns.js';

const hinted = <I extends Issue>(issue: I, hint: string): I => ({ ...issue, message: `${issue.message} (${hint})` });

/** Marks the issues that `--sources` would not report, with the reason. */
export function withSourceHints<I extends Issue>(
  issues: I[],
  { object, source, file }: FiledManifest,
  role: Role | undefined,
  judge: Judge,
  host: Host,
): I[] {
  const because = (cause: string, sure = new Set<string>()): I[] =>
    issues.map((issue) => (sure.has(issue.field) ? issue : hinted(issue, `${cause}; add --sources`)));
  if (chartTemplatesOf(file, host) && source.text.includes('{{')) return because("the file is a chart's template");
  if (role === 'patch' || role === 'targeted') return because('the file is a kustomize patch');
  if (!isObject(object) || !mayHoldUnknown(source)) return issues;
  const sure = new Set(issuesIn(judge(withUnknowns(object))).map(({ field }) => field));
  return because(isSopsFile(object) ? 'the file is encrypted by SOPS' : 'a variable is not substituted yet', sure);
}

/** Metadata is checked by no schema. */
export function withCatalogHints<I extends Issue>(issues: I[], schemaFile: string): I[] {
  const hint = `by the catalog schema ${schemaFile}, which may be out of date`;
  return issues.map((issue) => (issue.path[0] === 'metadata' ? issue : hinted(issue, hint)));
}
