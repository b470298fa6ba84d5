/** Real kubectl and Helm do what the unit tests expect of them, and what kubeshape foresees of generated changes. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { objectsIn, SEED_FOLDER } from '../../scripts/compare/objects.js';
import { NAMESPACE } from '../../scripts/compare/upgrades/changes.js';
import { label } from '../../scripts/compare/upgrades/labels.js';
import { Score } from '../../scripts/compare/upgrades/score.js';
import { changesFrom, crdsAmong, startBench } from '../../scripts/compare/upgrades/setup.js';
import { APPLY_METHODS } from '../../validators/appliers/methods.js';
import { CHANGES, CRD, frozen, HOOKS, MISPLACED, statefulSet } from '../support/upgrades.js';

const seeds = objectsIn(SEED_FOLDER);
const crds = [...crdsAmong(seeds), CRD];
let bench, generated;

beforeAll(async () => {
  bench = await startBench(crds);
  generated = await changesFrom(seeds, 1, bench.client);
});
afterAll(() => bench?.stop());

const named = (object, name) => ({ ...object, metadata: { ...object.metadata, name } });
const isAccepted = (outcome) => outcome === '' || outcome.startsWith('~');

test.each(APPLY_METHODS)('%s', async (method) => {
  const listed = Object.entries(CHANGES).filter(([, [, , outcomes]]) => method in outcomes);
  const changes = listed.map(([, [old, next]], i) => ({
    old: named(old, `${method}-${i}x`),
    next: named(next, `${method}-${i}x`),
  }));
  const labels = await label(method, [...changes, ...(await generated.take(30))], bench.client, bench.tools);
  expect(listed.map(([name], i) => [name, !!labels[i].after])).toEqual(
    listed.map(([name, [, , outcomes]]) => [name, isAccepted(outcomes[method])]),
  );

  const score = new Score(crds, '1.34');
  for (const one of labels) score.add(one);
  expect(labels.length).toBeGreaterThan(listed.length + 20);
  // What is lost from the listed changes is what we say is lost, since we store the same object.
  const faults = score.disagreements.filter(
    ({ source, disagreement, old }) =>
      !source.endsWith('managers') && (disagreement !== 'storedOtherwise' || old.metadata.name.startsWith(method)),
  );
  expect(faults.map(({ source, disagreement, old, ours }) => [source, disagreement, old.metadata.name, ours])).toEqual(
    [],
  );
});

/** Whether each of some runs succeeds, one after the other. The object's name is also the release's. */
async function successes(name, ...runs) {
  const outcomes = [];
  for (const [method, object] of runs)
    outcomes.push((await bench.tools.apply(method, [named(object, name)], NAMESPACE, name)).ok);
  return outcomes;
}

describe.each(['helm3', 'helm4'])('%s', (helm) => {
  test.each(Object.entries(HOOKS))('a hook that %s', async (name, [annotations, ofHelm3, ofHelm4]) => {
    const runs = ['a', 'b'].map((value) => [helm, frozen(value, annotations)]);
    const expected = [true, isAccepted(helm === 'helm3' ? ofHelm3 : ofHelm4)];
    expect(await successes(`${helm}-${name.replaceAll(' ', '-')}`, ...runs)).toEqual(expected);
  });

  test('takes no object that is not of its release', async () => {
    expect(await successes(`${helm}-foreign`, ['client-side', frozen('a')], [helm, frozen('a')])).toEqual([
      true,
      false,
    ]);
  });
});

test('Helm 3 cannot compare the contents of an unknown field', async () => {
  const runs = [0, 0, 1].map((i) => ['helm3', MISPLACED[i]]);
  expect(await successes('misplaced', ...runs)).toEqual([true, true, false]);
});

test('Helm 4 goes on patching a release of Helm 3', async () => {
  const [old, next] = CHANGES['the strategy becomes Recreate'];
  expect(await successes('inherited', ['helm3', old], ['helm4', next])).toEqual([true, true]);
});

test('a refusal after the move to server-side apply is a warning at first', async () => {
  const [old, next] = [statefulSet({ 'spec.podManagementPolicy': 'Parallel' }), statefulSet()];
  expect(await successes('moved', ['client-side', old], ['server-side', next], ['server-side', next])).toEqual([
    true,
    true,
    false,
  ]);
});
