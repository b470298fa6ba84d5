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
  { allowsEmpty, sources, cluster }: Settings,
): Generator<Found> {
  const dumps = new Set<string>();
  for (const input of inputs) {
    if (sources && chartTemplatesOf(input.name, host)) continue;
    let isEmpty = true;
    for (const manifest of manifestsIn(input, host)) {
      isEmpty = false;
      if (isHeld(manifest, input)) {
        dumps.add(input.name);
        yield [manifest.object as Fields, input];
      } else if (!input.found || seemsManifest(manifest) || FAILURE.test(manifest.source.text)) refuse(manifest, input);
    }
    if (!isEmpty || allowsEmpty || input.overlay) continue;
    const text = textOf(input);
    if (LIST.test(text)) dumps.add(input.name);
    // In a folder, a file may be all comments. With `--sources` the folder is a checkout, which no failed command wrote.
    else if (!input.found || (!sources && text.trim() === '')) refuseEmpty(input.name);
  }
  const isFolder = (path: string): boolean => host.exists(path) && host.stat(path).isDirectory();
  for (const folder of allowsEmpty || sources ? [] : cluster.filter(isFolder))
    if ([...dumps].every((name) => host.path.relative(folder, name).startsWith('..'))) refuseEmpty(folder);
}

/** A kubeconfig has a kind too, and no metadata. So has a kustomization, which a folder may hold. */
function isHeld({ object }: FiledManifest, { found }: Input): boolean {
  const { apiVersion, kind } = identify(object);
  return !!apiVersion && !!kind && kind !== 'Status' && (found || 'metadata' in (object as Fields));
}

function refuseEmpty(name: string): never {
  throw new UsageError(`--cluster ${name} holds no object; ${HINT} If none is due, add --allow-empty`);
}

function refuse(manifest: FiledManifest, { name, overlay }: Input): never {
  const { source } = manifest;
  const [unreadable] =
    overlay || seemsManifest(manifest) ? issuesIn(manifest.judge((object) => resultOf(object, [], []))) : [];
  const { line } = unreadable ?? source.positionOf(source.start);
  const isKubeconfig = identify(manifest.object).kind === 'Config';
  const reason = isKubeconfig
    ? 'this is a kubeconfig; --cluster takes objects, as `kubectl get -o yaml` prints them, and contacts no server'
    : `this is no Kubernetes object; ${HINT}`;
  throw new UsageError(`--cluster ${overlay ? manifest.file : name}:${line}: ${unreadable?.message ?? reason}`);
}
