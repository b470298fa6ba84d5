/** What the API server itself does about a CRD: it accepts its names, serves its kinds, and deletes its objects with it. */
import type { CustomResourceDefinition, CustomResourceDefinitionNames } from 'kubeshape/output/apiextensions/v1';
import { CLEANUP_FINALIZER } from '../../api/crd/strategy.js';
import { equal } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { CRDS } from '../registry.js';
import type { Storage } from '../storage.js';
import type { Stored } from '../store.js';
import { timeNow } from '../write.js';
import { type Client, type Controller, deleteAll, removeFinalizer, SYSTEM_MANAGER, send } from './controller.js';

/** The fields that are read here are the same in both versions, so a CRD is read as it is stored. */
const crdNamed = ({ store }: Storage, name: string): CustomResourceDefinition | undefined =>
  store.get(CRDS.addressOf('', name))?.object as unknown as CustomResourceDefinition | undefined;

const conditionOf = ({ status }: CustomResourceDefinition, type: string): Partial<Condition> | undefined =>
  status?.conditions?.find((condition) => condition.type === type);

type NameField = 'plural' | 'singular' | 'shortNames' | 'kind' | 'listKind';

const CONFLICTS: Record<NameField, string> = {
  plural: 'PluralConflict',
  singular: 'SingularConflict',
  shortNames: 'ShortNamesConflict',
  kind: 'KindConflict',
  listKind: 'ListKindConflict',
};
const NAME_FIELDS = Object.keys(CONFLICTS) as NameField[];

/** What one field of a CRD's names takes from its group. Kinds and resources are named apart. */
function namesIn(field: NameField, group: string, names: Partial<CustomResourceDefinitionNames> = {}): string[] {
  const sort = field === 'kind' || field === 'listKind' ? 'kind' : 'resource';
  return [names[field] ?? []].flat().map((name) => `${sort} name ${show(name)} of ${group}`);
}

interface Condition {
  type: string;
  status: string;
  reason: string;
  message: string;
}

/** Writes a CRD's status, unless it has those conditions and names already. */
function setStatus(
  client: Client,
  crd: CustomResourceDefinition,
  wanted: Condition[],
  acceptedNames = crd.status?.acceptedNames,
): void {
  const news = wanted.filter(({ type, reason }) => conditionOf(crd, type)?.reason !== reason);
  if (news.length === 0 && equal(acceptedNames, crd.status.acceptedNames)) return;
  const conditions = new Map<string, object>(crd.status?.conditions?.map((condition) => [condition.type, condition]));
  for (const condition of news) conditions.set(condition.type, { ...condition, lastTransitionTime: timeNow() });
  const body = { ...crd, status: { ...crd.status, acceptedNames, conditions: [...conditions.values()] } };
  const request = { verb: 'update', subresource: 'status', body, fieldManager: SYSTEM_MANAGER } as const;
  send(client, CRDS.addressOf('', crd.metadata.name), request);
}

/** Accepts each name of a CRD that no other has. Once it has them all, it is established. */
export function crdNaming(client: Client): Controller {
  /** Which CRD has each name. */
  const holders = new Map<string, string>();
  const waiting = new Set<string>();

  function accept(name: string): void {
    const crd = crdNamed(client.storage, name);
    waiting.delete(name);
    if (!crd) return;
    const { group, names } = crd.spec;
    const acceptedNames = { ...names };
    let verdict = { status: 'True', reason: 'NoConflicts', message: 'no other CRD has these names' };
    for (const field of NAME_FIELDS) {
      const taken = namesIn(field, group, names).find((one) => (holders.get(one) ?? name) !== name);
      if (taken) {
        waiting.add(name);
        Object.assign(acceptedNames, { [field]: crd.status?.acceptedNames?.[field] });
        verdict = { status: 'False', reason: CONFLICTS[field], message: `another CRD has the ${taken}` };
      } else for (const one of namesIn(field, group, names)) holders.set(one, name);
    }
    const establishment =
      !waiting.has(name) || conditionOf(crd, 'Established')?.status === 'True'
        ? { status: 'True', reason: 'InitialNamesAccepted', message: 'its first names were accepted' }
        : { status: 'False', reason: 'NotAccepted', message: 'some of its names are taken' };
    setStatus(
      client,
      crd,
      [
        { type: 'NamesAccepted', ...verdict },
        { type: 'Established', ...establishment },
      ],
      acceptedNames,
    );
  }

  return ({ address: [key, , name], previous }) => {
    if (key !== CRDS.key) return;
    const { group = '', names } = (previous?.object as unknown as CustomResourceDefinition | undefined)?.spec ?? {};
    for (const one of NAME_FIELDS.flatMap((field) => namesIn(field, group, names))) {
      if (holders.get(one) === name) holders.delete(one);
    }
    for (const one of new Set([name, ...waiting])) accept(one);
  };
}

/** Keeps the registry in step with the CRDs. Compiled checks are kept for as long as a CRD's spec stays the same. */
export function crdServing({ storage }: Client): Controller {
  const specs = new Map<string, unknown>();
  return ({ address: [key, , name] }) => {
    if (key !== CRDS.key) return;
    const crd = crdNamed(storage, name);
    if (!crd || conditionOf(crd, 'Established')?.status === 'False') {
      if (specs.delete(name)) storage.registry.forget(name);
    } else if (!equal(specs.get(name), crd.spec)) {
      specs.set(name, crd.spec);
      storage.registry.define(crd as unknown as Stored);
    }
  };
}

/** The key of a custom resource is the name of its CRD. */
export function crdFinalizer(client: Client): Controller {
  const { storage } = client;
  return ({ type, address: [key, , name] }, isSeed) => {
    if (isSeed || (key !== CRDS.key && (type !== 'DELETED' || storage.store.has(key)))) return;
    const crd = crdNamed(storage, key === CRDS.key ? name : key);
    if (!crd?.metadata.deletionTimestamp || !crd.metadata.finalizers?.includes(CLEANUP_FINALIZER)) return;
    const { metadata } = crd;
    const progress = { reason: 'InstanceDeletionInProgress', message: 'its custom resources are being deleted' };
    setStatus(client, crd, [{ type: 'Terminating', status: 'True', ...progress }]);
    deleteAll(client, metadata.name);
    if (!storage.store.has(metadata.name)) {
      removeFinalizer(client, CRDS.addressOf('', metadata.name), CLEANUP_FINALIZER, SYSTEM_MANAGER);
    }
  };
}
