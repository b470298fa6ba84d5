/** Says where an issue may be no fault of the object's, but of how kubeshape was run. */
import type { Issue, IssueCode } from '../core/issue.js';
import { isObject } from '../core/values.js';
import type { FiledManifest } from './documents.js';
import { chartTemplatesOf } from './helm.js';
import type { Host } from './host.js';
import type { Role } from './kustomize/references.js';
import { issuesIn, type Judge } from './results.js';
import { isSopsFile, mayHoldUnknown, withUnknowns } from './unknowns.js';

const hinted = <I extends Issue>(issue: I, hint: string): I => ({ ...issue, message: `${issue.message} (${hint})` });

/** A base often leaves a field, or one side of a relation, to its patches and labels. */
export const MENDABLE_BY_OVERLAY: readonly IssueCode[] = ['required', 'invalid', 'not-found'];

/** Marks the issues that `--sources` may not report, with the reason. */
export function withSourceHints<I extends Issue>(
  issues: I[],
  { object, source, file }: FiledManifest,
  role: Role | undefined,
  judge: Judge,
  host: Host,
): I[] {
  const because = (cause: string, issue: I): I => hinted(issue, `${cause}; add --sources`);
  if (chartTemplatesOf(file, host) && source.text.includes('{{'))
    return issues.map((issue) => because("the file is a chart's template", issue));
  if (role === 'patch' || role === 'targeted')
    return issues.map((issue) => because('the file is a kustomize patch', issue));
  const asResource = (issue: I): I =>
    role === 'resource' && MENDABLE_BY_OVERLAY.includes(issue.code)
      ? because('kustomize may change the object', issue)
      : issue;
  if (!isObject(object) || !mayHoldUnknown(source)) return issues.map(asResource);
  const sure = new Set(issuesIn(judge(withUnknowns(object))).map(({ field }) => field));
  const cause = isSopsFile(object) ? 'the file is encrypted by SOPS' : 'a variable is not substituted yet';
  return issues.map((issue) => (sure.has(issue.field) ? asResource(issue) : because(cause, issue)));
}

/** Metadata is checked by no schema. */
export function withCatalogHints<I extends Issue>(issues: I[], schemaFile: string): I[] {
  const hint = `by the catalog schema ${schemaFile}, which may be out of date`;
  return issues.map((issue) => (issue.path[0] === 'metadata' ? issue : hinted(issue, hint)));
}
