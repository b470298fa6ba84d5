/** An editor builds no kustomization, so it has to allow for what a build may do to a file. */
import type { LocatedIssue } from '../../validators/core/issue.js';
import { type Kustomizations, MENDABLE_BY_OVERLAY, type Verdict } from '../../validators/project/index.js';

/** The fields of a kustomization that add to its objects, or that find them by their version. */
const REWRITING = /^(?:labels|commonLabels|patches.*|replacements|transformers|vars)$/;

/** The real paths of the files in each tree that does more than gather and rename objects. */
export function rewrittenFiles(kustomizations: Kustomizations): Set<string | undefined> {
  const trees = kustomizations.all.map((root) => kustomizations.treeOf(root));
  const rewriting = trees.filter((tree) =>
    tree.some(({ fields }) => Object.keys(fields).some((key) => REWRITING.test(key))),
  );
  return new Set(rewriting.flat().flatMap(({ references }) => references.map(({ path }) => path)));
}

export const isMendable = ({ code }: LocatedIssue): boolean => MENDABLE_BY_OVERLAY.includes(code);

/** What a base lacks may come from an overlay, so it is only warned of. */
export function beforeBuild(verdict: Verdict): Verdict {
  const doubted = verdict.issues
    .filter(isMendable)
    .map((issue) => ({ ...issue, message: `${issue.message} (unless a kustomization mends this)` }));
  const issues = verdict.issues.filter((issue) => !isMendable(issue));
  return { ...verdict, issues, warnings: [...doubted, ...verdict.warnings] };
}
