import fc from 'fast-check';
import { createValidator } from 'kubeshape/crd';
import { Deployment } from 'kubeshape/validators/apps/v1';
import { describe, expect, test } from 'vitest';
import { UnknownValue } from '../../../validators/core/unknown.js';
import { mapMembers } from '../../../validators/core/values.js';
import { CONTAINER, CONTAINER_FIELD, deployment, widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';
import { ALL_SEEDS, releaseOf } from '../../support/seeds.js';

const crds = ALL_SEEDS.filter(
  ({ kind, spec }) => kind === 'CustomResourceDefinition' && spec.group.startsWith('garden'),
);
const { validate } = await createValidator({ crds });

/** Puts an unknown value in the place of each `'?'`, and a rest in that of each `'...'`. */
const marked = (value) =>
  value === '?' || value === '...' ? new UnknownValue('is a parameter', value === '...') : mapMembers(value, marked);
const faults = (result) => (result.ok ? 'ok' : outcome(result));

test('an unknown value is reported as unchecked, and stays in the value', () => {
  const object = marked(deployment({ 'spec.replicas': '?' }));
  const result = validate(object);
  expect(outcome(result)).toBe('warns unchecked spec.replicas');
  expect(result.warnings[0].message).toContain('is a parameter');
  expect(result.value).toBe(object);
});

test('a guard does not take it for a value of the type', () => {
  expect(Deployment.is(marked(deployment({ 'spec.replicas': '?' })))).toBe(false);
});

describe('in a built-in kind', () => {
  const mount = { [`${CONTAINER}.volumeMounts`]: [{ name: 'data', mountPath: '/data' }] };
  const noVolume = `not-found ${CONTAINER_FIELD}.volumeMounts[0].name`;
  const labels = (selected, given) => ({
    'spec.selector.matchLabels': selected,
    'spec.template.metadata.labels': given,
  });
  const unmatched = 'invalid spec.template.metadata.labels';

  test.each([
    ['a mount beside an unknown image', { ...mount, [`${CONTAINER}.image`]: '?' }, noVolume],
    ['a mount beside more containers', { ...mount, 'spec.template.spec.containers.1': '...' }, noVolume],
    ['a mount under unknown metadata', { ...mount, 'spec.template.metadata': '?' }, noVolume],
    ['a mount that an unknown volume may serve', { ...mount, 'spec.template.spec.volumes': [{ name: '?' }] }, 'ok'],
    ['a mount that further fields may serve', { ...mount, 'spec.template.spec.more': '...' }, 'ok'],
    ['a mismatch beside an unknown label', labels({ app: 'a' }, { team: '?', app: 'b' }), unmatched],
    [
      'a mismatch beside an unknown selected label',
      labels({ x: '?', y: 'y', z: 'a' }, { x: '?', y: '?', z: 'b' }),
      unmatched,
    ],
    ['a label that may match', labels({ app: 'a' }, { app: '?' }), 'ok'],
    ['a label that may be among the others', labels({ app: 'a' }, { '${KEY}': '...' }), 'ok'],
    [
      'a bad label beside an unknown name',
      { 'metadata.name': '?', 'metadata.labels': { a: '?', b: '-' } },
      'format metadata.labels[b]',
    ],
    ['an unknown field with an unknown value', { [`${CONTAINER}.imag`]: '?' }, `unknown-field ${CONTAINER_FIELD}.imag`],
    ['a required field that may be among the others', { [CONTAINER]: { more: '...' } }, 'ok'],
    [
      'two handlers, of which one may be absent',
      { [`${CONTAINER}.livenessProbe`]: { exec: '?', grpc: { port: 1 } } },
      'ok',
    ],
  ])('%s', (_what, changes, expected) => {
    expect(faults(validate(marked(deployment(changes))))).toBe(expected);
  });
});

describe('in a custom resource', () => {
  const integer = { type: 'integer' };
  const properties = {
    min: integer,
    max: integer,
    other: { ...integer, default: 1 },
    list: { type: 'array', items: integer, minItems: 3 },
  };
  const rule = (text) => ({ 'x-kubernetes-validations': [{ rule: text }] });
  const either = { oneOf: [{ required: ['min'] }, { required: ['max'] }] };

  test.each([
    ['a rule that reads it', rule('self.min < self.max'), { min: 2, max: '?' }, 'ok'],
    ['a rule that does not', rule('self.min < self.max'), { min: 2, max: 1, other: '?' }, 'cel spec'],
    ['a rule that fails either way', rule('self.max > 0 && self.min > 0'), { min: 0, max: '?' }, 'cel spec'],
    ['a default that further fields may replace', rule('self.other > 1'), { more: '...' }, 'ok'],
    ['a oneOf that it decides', either, { min: 1, max: '?' }, 'ok'],
    ['a oneOf that it does not', either, { min: 1, max: 1, other: '?' }, 'forbidden spec'],
    ['a list that may be long enough', {}, { list: [1, '...'] }, 'ok'],
    ['a list that is too short', {}, { list: [1, '?'] }, 'invalid spec.list'],
  ])('%s', async (_what, keywords, spec, expected) => {
    const validator = await createValidator({ crds: [widgetCrd({ type: 'object', properties, ...keywords })] });
    expect(faults(validator.validate(marked(widget(spec))))).toBe(expected);
  });
});

test('no valid object is refused for what is made unknown in it', () => {
  const hiding = fc.infiniteStream(fc.nat(40));
  fc.assert(
    fc.property(fc.constantFrom(...ALL_SEEDS), hiding, (seed, dice) => {
      function hide(value) {
        const roll = dice.next().value;
        if (roll === 0) return '?';
        if (roll > 1 || typeof value !== 'object' || value === null) return mapMembers(value, hide);
        return Array.isArray(value)
          ? [...value.slice(1), '...']
          : { ...Object.fromEntries(Object.entries(value).slice(1)), more: '...' };
      }
      const object = { ...marked(mapMembers(seed, hide)), apiVersion: seed.apiVersion, kind: seed.kind };
      expect(faults(validate(object, { kubernetes: releaseOf(seed) }))).toBe('ok');
    }),
    { seed: 1, numRuns: 3000, endOnFailure: true },
  );
});
