/** What the controllers of CRDs make of their names, and which kinds are then served. */
import { expect, test } from 'vitest';
import { requestFor, startApiServer } from '../../../validators/cluster/index.js';
import { changed } from '../../support/changed.js';
import { clusterOf, stored } from '../../support/cluster.js';
import { widget, widgetCrd } from '../../support/objects.js';

const named = (kind, shortNames) =>
  changed(widgetCrd({ type: 'integer' }, { kind }), { 'spec.names.shortNames': shortNames });
const conditionsOf = ({ status }) => Object.fromEntries(status.conditions.map(({ type, reason }) => [type, reason]));

test('a name goes to the CRD that waits for it, once its holder gives it up', async () => {
  const cluster = await clusterOf(named('Widget', ['w']), named('Wheel', ['w']));
  expect(conditionsOf(cluster.get(named('Wheel')))).toEqual({
    NamesAccepted: 'ShortNamesConflict',
    Established: 'NotAccepted',
  });
  expect(cluster.get(named('Wheel')).status.acceptedNames.shortNames).toBeUndefined();
  stored(cluster.apply(named('Widget', ['x'])));
  expect(['Widget', 'Wheel'].map((kind) => cluster.get(named(kind)).status.acceptedNames.shortNames)).toEqual([
    ['x'],
    ['w'],
  ]);
  expect(conditionsOf(cluster.get(named('Wheel')))).toEqual({
    NamesAccepted: 'NoConflicts',
    Established: 'InitialNamesAccepted',
  });
});

test('a deleted CRD says that it waits for its objects', async () => {
  const cluster = await clusterOf(named('Widget'), changed(widget(1), { 'metadata.finalizers': ['a.io/b'] }));
  stored(cluster.delete(named('Widget')));
  expect(conditionsOf(cluster.get(named('Widget'))).Terminating).toBe('InstanceDeletionInProgress');
});

test('the served versions follow a CRD as it comes, changes and goes', async () => {
  const api = await startApiServer({ kubernetes: '1.34' });
  const [v1] = named('Widget').spec.versions;
  const withVersions = (...versions) => changed(named('Widget'), { 'spec.versions': versions });
  const servedAfter = (verb, crd) => {
    stored(api.write(requestFor(verb, crd)));
    const served = api.registry.served().filter(({ kind }) => kind === 'Widget');
    expect(api.registry.versionsOf(crd.metadata.name)).toEqual(served);
    return served.map(({ version }) => version);
  };
  expect(servedAfter('apply', withVersions(v1, { ...v1, name: 'v2', storage: false }))).toEqual(['v1', 'v2']);
  expect(servedAfter('apply', withVersions(v1))).toEqual(['v1']);
  expect(servedAfter('delete', withVersions(v1))).toEqual([]);
});
