/** Lets a real tool make each change, and notes what the server held before and after. */
import { mergePatch } from '../../../validators/appliers/merge-patch.js';
import type { ApplyMethod } from '../../../validators/appliers/methods.js';
import type { Fields } from '../../../validators/core/values.js';
import { valueAt } from '../../../validators/core/values.js';
import type { Client, KubernetesObject } from '../client.js';
import { DEPENDS_ON_CLUSTER } from '../verdicts.js';
import { type Change, NAMESPACE } from './changes.js';
import type { Outcome, Tools } from './tools.js';

interface Installed extends Change {
  before: KubernetesObject;
}

export interface Label extends Installed {
  method: ApplyMethod;
  /** Absent where the change was refused. */
  after?: KubernetesObject;
  /** What the tool said of the object. */
  message: string;
}

/** Helm keeps a release in one Secret, which limits its size. */
const BATCH = 150;
const MERGE = 'application/merge-patch+json';
/** Every new manifest carries this, so the stored object shows whether it was taken, whatever the tool prints. */
const MARK = 'example.com/upgraded';

export async function label(method: ApplyMethod, changes: Change[], client: Client, tools: Tools): Promise<Label[]> {
  const labels: Label[] = [];
  for (let start = 0; start < changes.length; start += BATCH) {
    const batch = changes.slice(start, start + BATCH);
    const apply = (objects: KubernetesObject[]): Promise<Outcome> =>
      tools.apply(method, objects, NAMESPACE, `${method}-${start}`);
    const install = await apply(batch.map(({ old }) => old));
    const installed: Installed[] = [];
    for (const change of batch) if (await read(change.old, client)) installed.push(await settle(change, client));
    if (installed.length === 0) throw new Error(`${method} installed nothing:\n${install.stderr}`);

    const { stderr } = await apply(installed.map(({ next }) => next));
    const messages = stderr.split(/ && |\n(?=\S)(?!to:|Resource:|Name:|for:|\{|\*)/);
    const done: Label[] = [];
    for (const change of installed) {
      const after = (await read(change.next, client))!;
      const message = messages.filter((one) => one.includes(change.old.metadata!.name!)).join('\n');
      done.push({ method, ...change, message, ...(!!valueAt(after, ['metadata', 'annotations', MARK]) && { after }) });
    }
    if (done.length > 20 && !done.some(({ after }) => after)) throw new Error(`${method} upgraded nothing:\n${stderr}`);
    // Admission that looks at other objects says "is forbidden", and those objects are in no dump of ours.
    labels.push(...done.filter(({ message }) => !DEPENDS_ON_CLUSTER.test(message) && !/is forbidden: /.test(message)));
  }
  return labels;
}

const pathOf = async (object: KubernetesObject, client: Client): Promise<string> =>
  `${await client.collectionOf({ ...object, metadata: { namespace: NAMESPACE } })}/${object.metadata!.name}`;

async function read(object: KubernetesObject, client: Client): Promise<KubernetesObject | undefined> {
  const path = await pathOf(object, client);
  // The server may have closed a connection that was idle while a tool ran.
  const { status, body } = await client.request('GET', path).catch(() => client.request('GET', path));
  return status === 200 ? (body as KubernetesObject) : undefined;
}

/** Does what the rest of a cluster would: binds a claim to a class that lets it grow, and lets another writer in. */
async function settle({ old, next, drifted }: Change, client: Client): Promise<Installed> {
  const path = await pathOf(old, client);
  if (old.kind === 'PersistentVolumeClaim') {
    const storageClass = {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: String(valueAt(old, ['spec', 'storageClassName'])) },
      provisioner: 'example.com/disks',
      allowVolumeExpansion: true,
    };
    await client.create(storageClass, false);
    const status = { phase: 'Bound', capacity: valueAt(old, ['spec', 'resources', 'requests']) };
    await client.request('PATCH', `${path}/status?fieldManager=binder`, { status }, MERGE);
  }
  const drift =
    drifted &&
    (await client
      .request('PATCH', `${path}?fieldManager=operator`, mergePatch(old, drifted, old), MERGE)
      .catch(() => undefined));
  const before = (await read(old, client))!;
  const annotations = { ...((next.metadata as Fields)['annotations'] as Fields), [MARK]: 'true' };
  const marked = { ...next, metadata: { ...next.metadata, annotations } };
  return { old, next: marked, before, ...(drift?.status === 200 && { drifted: drifted! }) };
}
