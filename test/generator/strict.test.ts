import { afterAll, expect, test } from 'vitest';
import { validate } from '../../dist/validators.js';
import { errorsIn, MISTAKES, UNSEEN_MISTAKES } from '../support/mistakes.js';
import { asLiterals, SEEDS } from '../support/seeds.js';
import { testStrictTypes } from '../support/strict-types.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const judged = (object) => validate(object, { kubernetes: '1.34' });

testStrictTypes();

test('the validator refuses each mistake, and those that the types leave to it', () => {
  expect([...MISTAKES, ...UNSEEN_MISTAKES].filter(({ wrong }) => judged(wrong).ok)).toEqual([]);
  expect(errorsIn(UNSEEN_MISTAKES.map(({ wrong }) => wrong))).toEqual([]);
});

test('the right values and the seeds compile', () => {
  // A strict Deployment has a name and the metadata of its pods, though the server can do without them.
  const seeds = SEEDS.filter(({ kind, metadata }) => kind !== 'Deployment' || metadata.name);
  const results = [...[...MISTAKES, ...UNSEEN_MISTAKES].map(({ right }) => right), ...seeds].map(judged);
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  expect(errorsIn(results.map(({ value }) => value))).toEqual([]);
});

test('every strict kind is assignable to its input type, and parts can be passed around', () => {
  const program = `
    import type { Kind, InputOf, input, strict } from 'kubeshape';
    import type { Container, Probe, Volume } from 'kubeshape/strict/core/v1';
    import type { Deployment } from 'kubeshape/strict/apps/v1';
    ${[...new Set(SEEDS.map((seed) => /: (\S+) =/.exec(asLiterals([seed], 'strict'))[1].slice('strict.'.length)))]
      .map((type, i) => `export const widen${i} = (x: strict.${type}): input.${type} => x;`)
      .join('\n')}
    declare const probe: Probe, volumes: Volume[], hostPID: boolean;
    const container: Container = { name: 'a', image: 'a', livenessProbe: probe, readinessProbe: probe };
    export const spec: Deployment['spec']['template']['spec'] = { containers: [container], initContainers: [container], volumes, hostPID };
    export const any: InputOf<Kind>[] = [];`;
  const project = workspace({ 'main.mts': program });
  expect(project.compile(['main.mts'])).toBe('');
  expect(project.compile(['main.mts'], { exactOptionalPropertyTypes: true })).toBe('');
});

test('create takes the parts of a reply, and no slip beside them', () => {
  const program = `import type { OutputOf } from 'kubeshape';
    import { Deployment, DeploymentPatch } from 'kubeshape/validators/apps/v1';
    import { Pod } from 'kubeshape/validators/core/v1';
    declare const live: OutputOf<'Deployment'>;
    const [metadata, { containers, tolerations }] = [{ name: 'a' }, live.spec.template.spec];
    Deployment.create({ metadata, spec: live.spec });
    Deployment.status.create({ metadata, status: live.status });
    DeploymentPatch.create({ metadata, spec: { template: { spec: { tolerations } } } });
    Pod.create({ metadata, spec: { containers, restartPolicy: 'Never' } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { containers, restartPolicy: 'Nevre' } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { containers, restartPolciy: 'Never' } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { tolerations } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { containers, priority: metadata.name } });`;
  expect(workspace({ 'main.mts': program }).compile(['main.mts'])).toBe('');
});
