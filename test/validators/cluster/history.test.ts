import { expect, test } from 'vitest';
import { requestFor, startApiServer } from '../../../validators/cluster/index.js';
import { objectOf, stored } from '../../support/cluster.js';

const MAP = objectOf('ConfigMap', 'a');

test('a list that looks back, and a watch, see no object of another kind', async () => {
  const api = await startApiServer({ objects: [objectOf('Secret', 'a')] });
  const [maps, revision] = [api.registry.find(MAP), api.revision];
  stored(api.write(requestFor('delete', objectOf('Secret', 'a'))));
  expect(api.list(maps, { revision })).toEqual([]);
  expect(api.changesSince(revision).map(api.watcher(maps, {}))).toEqual([undefined]);
});

test('listeners hear the changes in order though one of them writes, and none after they have left', async () => {
  const api = await startApiServer();
  const create = (name) => stored(api.write(requestFor('create', objectOf('ConfigMap', name))));
  const heard = [];
  api.onChange(({ address }) => address[2] === 'a' && create('b'));
  const leave = api.onChange(({ address }) => heard.push(address[2]));
  create('a');
  leave();
  create('c');
  expect(heard).toEqual(['a', 'b']);
});

test('the history starts anew at the version of a dump', async () => {
  const api = await startApiServer({ objects: [objectOf('ConfigMap', 'a', { 'metadata.resourceVersion': '900' })] }, 2);
  expect([api.changesSince(898), api.changesSince(899).length]).toEqual([undefined, 1]);
  for (const name of 'bcd') stored(api.write(requestFor('create', objectOf('ConfigMap', name))));
  expect([api.changesSince(900), api.changesSince(901).length]).toEqual([undefined, 2]);
});

test('an object that is evicted is heard of at once', async () => {
  const api = await startApiServer({ objects: [MAP] });
  const heard = [];
  api.onChange(({ type }) => heard.push(type));
  api.evict(api.registry.find(MAP), 'default', 'a');
  expect(heard).toEqual(['DELETED']);
});

test('a watch of a namespace sees no other', async () => {
  const api = await startApiServer();
  const { revision } = api;
  stored(api.write(requestFor('create', MAP)));
  const seenFrom = (namespace) =>
    api.watcher(api.registry.find(MAP), { namespace })(api.changesSince(revision)[0])?.type;
  expect(['default', 'kube-system'].map(seenFrom)).toEqual(['ADDED', undefined]);
});
