/** An editor shows the server every YAML file, and some that look like manifests are never sent to a cluster. */
import type { Verdict } from '../../validators/project/index.js';

const HELM_ACTION =
  /\{\{-?\s*(?:if|range|with|end|define|include|template|toYaml)\b|\{\{[^}]*\.(?:Values|Release|Chart)\./;

/** It may be far from its chart. A manifest that only carries a template in a string has no fault on that line. */
export function isHelmTemplate(text: string, verdicts: Verdict[]): boolean {
  const lines = text.includes('{{') ? text.split('\n') : [];
  return verdicts.some(({ issues }) => issues.some(({ line }) => HELM_ACTION.test(lines[line - 1] ?? '')));
}

/** A kubeconfig, or the settings of a tool such as kind or the kubelet: a kind that no CRD gives, with no metadata. */
export const isToolConfig = ({ isForeign, source }: Verdict): boolean =>
  !!isForeign && !!source && !/\b(?:metadata|spec)\b/.test(source.text);
