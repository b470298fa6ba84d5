/** Reads the files of `--cluster`. */
import { UsageError } from '../core/issue.js';
import type { Fields } from '../core/values.js';
import { type FiledManifest, manifestsIn, seemsManifest, textOf } from './documents.js';
import { chartTemplatesOf } from './helm.js';
import type { Host, Input } from './host.js';
import { issuesIn, resultOf } from './results.js';
import type { Found } from './search.js';
import type { Settings } from './settings.js';
import { identify } from './verdict.js';

/** What kubectl and Helm print in place of a dump, where their errors go to the same file. */
const FAILURE = /^(?:[Ee]rror: |Error from server|Unable to connect|The connection to the server|E\d{4} )/m;
/** An empty List is how a cluster says that it holds nothing. */
const LIST = /\bkind["']? *: *["']?\w*List\b/;
const HINT = 'did the command that wrote it fail?';

/** Throws at whatever would make an old object pass for new. Only a folder may hold other YAML too. */
export function* objectsHeldIn(
  inputs: Iterable<Input>,
  host: Host,
  { allowsEmpty, sources }: Settings,
): Generator<Found> {
  for (const input of inputs) {
    if (sources && chartTemplatesOf(input.name, host)) continue;
    let isEmpty = true;
    for (const manifest of manifestsIn(input, host)) {
      isEmpty = false;
      const { apiVersion, kind } = identify(manifest.object);
      if (apiVersion && kind && kind !== 'Status') yield [manifest.object as Fields, input];
      else if (!input.found || seemsManifest(manifest) || FAILURE.test(manifest.source.text)) refuse(manifest, input);
    }
    if (isEmpty && !allowsEmpty && !input.overlay && !mayBeEmpty(input, sources))
      throw new UsageError(`--cluster ${input.name} holds no object; ${HINT} If none is due, add --allow-empty`);
  }
}

/** In a folder, a file may be all comments. With `--sources` the folder is a checkout, which no failed command wrote. */
function mayBeEmpty(input: Input, isSource: boolean): boolean {
  const text = textOf(input);
  return LIST.test(text) || (input.found && (isSource || text.trim() !== ''));
}

function refuse(manifest: FiledManifest, { name, overlay }: Input): never {
  const { source } = manifest;
  const [unreadable] =
    overlay || seemsManifest(manifest) ? issuesIn(manifest.judge((object) => resultOf(object, [], []))) : [];
  const { line } = unreadable ?? source.positionOf(source.start);
  throw new UsageError(
    `--cluster ${overlay ? manifest.file : name}:${line}: ${unreadable?.message ?? `this is no Kubernetes object; ${HINT}`}`,
  );
}
