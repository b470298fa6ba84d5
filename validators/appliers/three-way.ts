/** The patch that a tool works out on the client's side, from the previous manifest, the new one and the stored object. */
import type { Fields } from '../core/values.js';
import { type Manifest, send, type Update, type Verdict, type Write, withIssues } from './applier.js';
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
  const [strategic, issues] = view.custom ? [undefined, []] : strategicPatch(versions, view, tool);
  // Where the tool gives up, a merge patch still shows what the server would say of the rest of the manifest.
  const patchType = strategic && issues.length === 0 ? 'strategic' : 'merge';
  const body = patchType === 'merge' ? mergePatch(versions.previous, versions.manifest, versions.stored) : strategic!;
  const verdict = send(update, { ...options, verb: 'patch', patchType, body });
  // An empty patch is not sent, so it cannot be refused.
  return withIssues(hasFields(body) ? verdict : { ok: true, value: update.stored, warnings: verdict.warnings }, issues);
}
