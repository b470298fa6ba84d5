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

const conditionOf = ({ status }: CustomResourceDefinition, type: string): { status: string } | undefined =>
  status?.conditions?.find((condition) => condition.type === type);

/** The names that no two CRDs of a group can share, each with the reason for a conflict over it. */
function uniqueNamesOf(group: string, names: Partial<CustomResourceDefinitionNames> = {}): Map<string, string> {
  const { plural, singular, shortNames = [], kind, listKind } = names;
  const rows = [
    ['resource', plural, 'PluralConflict'],
    ['resource', singular, 'SingularConflict'],
    ...shortNames.map((name) => ['resource', name, 'ShortNamesConflict']),
    ['kind', kind, 'KindConflict'],
    ['kind', listKind, 'ListKindConflict'],
  ];
  return new Map(
    rows.flatMap(([sort, name, reason]) => (name ? [[`${sort} name ${show(name)} of ${group}`, reason!]] : [])),
  );
}

/** Accepts the names of a CRD that no other has, and then marks it as established. */
export function crdNaming(client: Client): Controller {
  const holders = new Map<string, string>();
  const waiting = new Set<string>();

  function accept(name: string): void {
    const crd = crdNamed(client.storage, name);
    waiting.delete(name);
    if (!crd) return;
    const { group, names } = crd.spec;
    const wanted = uniqueNamesOf(group, names);
    const conflict = [...wanted].findLast(([unique]) => (holders.get(unique) ?? name) !== name);
    if (conflict) waiting.add(name);
    else for (const unique of wanted.keys()) holders.set(unique, name);

    const isEstablished = !conflict || conditionOf(crd, 'Established')?.status === 'True';
    const states = [
      conflict
        ? { type: 'NamesAccepted', status: 'False', reason: conflict[1], message: `the ${conflict[0]} is in use` }
        : { type: 'NamesAccepted', status: 'True', reason: 'NoConflicts', message: 'no conflicts found' },
      isEstablished
        ? {
            type: 'Established',
            status: 'True',
            reason: 'InitialNamesAccepted',
            message: 'the initial names have been accepted',
          }
        : { type: 'Established', status: 'False', reason: 'NotAccepted', message: 'not all names are accepted' },
    ];
    const news = states.filter(({ type, status }) => conditionOf(crd, type)?.status !== status);
    const acceptedNames = conflict ? crd.status?.acceptedNames : names;
    if (news.length === 0 && equal(acceptedNames, crd.status.acceptedNames)) return;
    const conditions = [
      ...(crd.status?.conditions ?? []).filter(({ type }) => !news.some((state) => state.type === type)),
      ...news.map((state) => ({ ...state, lastTransitionTime: timeNow() })),
    ];
    const body = { ...crd, status: { ...crd.status, acceptedNames, conditions } };
    send(client, CRDS.addressOf('', name), {
      verb: 'update',
      subresource: 'status',
      body,
      fieldManager: SYSTEM_MANAGER,
    });
  }

  return ({ address: [key, , name], previous }) => {
    if (key !== CRDS.key) return;
    const was = (previous?.object as unknown as CustomResourceDefinition | undefined)?.spec;
    for (const unique of uniqueNamesOf(was?.group ?? '', was?.names).keys()) {
      if (holders.get(unique) === name) holders.delete(unique);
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
    const metadata = crdNamed(storage, key === CRDS.key ? name : key)?.metadata;
    if (!metadata?.deletionTimestamp || !metadata.finalizers?.includes(CLEANUP_FINALIZER)) return;
    deleteAll(client, metadata.name);
    if (!storage.store.has(metadata.name)) {
      removeFinalizer(client, CRDS.addressOf('', metadata.name), CLEANUP_FINALIZER, SYSTEM_MANAGER);
    }
  };
}
