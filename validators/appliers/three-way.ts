/** The patch that a tool works out on the client's side, from the previous manifest, the new one and the stored object. */
import type { Fields } from '../core/values.js';
import { type Manifest, send, type Update, type Verdict, type Write, withIssues, withWarnings } from './applier.js';
import { mergePatch } from './merge-patch.js';
import { hasFields } from './merged-lists.js';
import { strategicPatch } from './strategic-patch.js';

interface ThreeWay {
  tool: string;
  previous: Fields;
  manifest: Manifest;
  /** What the manifest is compared with. */
  stored: Fields;
  options: Pick<Write, 'fieldManager' | 'fieldValidation'>;
}

export function sendPatch(update: Update, { tool, options, ...versions }: ThreeWay): Verdict {
  const { view } = update.resource;
  const strategic = view.custom ? undefined : strategicPatch(versions, view, tool);
  const { issues = [], warnings = [] } = strategic ?? {};
  // Where the tool gives up, a merge patch still shows what the server would say of the rest of the manifest.
  const [patchType, body] =
    strategic && issues.length === 0
      ? (['strategic', strategic.patch] as const)
      : (['merge', mergePatch(versions.previous, versions.manifest, versions.stored)] as const);
  const sent = send(update, { ...options, verb: 'patch', patchType, body });
  // An empty patch is not sent, so it cannot be refused.
  const verdict: Verdict = hasFields(body) ? sent : { ok: true, value: update.stored, warnings: sent.warnings };
  return withIssues(withWarnings(verdict, warnings), issues);
}
