import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { migrateText } from '../../../validators/codemod/index.js';
import { changed } from '../../support/changed.js';
import { AUTOSCALER, DEPLOYMENT, INGRESS } from '../../support/migration.js';
import { OLD } from '../../support/old-objects.js';

const run = (given, settings = {}, kubernetes = '1.34') =>
  migrateText(typeof given === 'string' ? given : dump(given, { noRefs: true }), { kubernetes }, settings);
/** `status`, then `code line` for each issue. */
const told = (...given) =>
  run(...given).attempts.map(({ status, issues }) =>
    [status, ...issues.map(({ code, line }) => `${code} ${line}`)].join(', '),
  );
const fields = (object) => run(object).attempts.flatMap(({ issues }) => issues.map(({ field }) => field));
const of = (apiVersion, kind, more) => ({ apiVersion, kind, metadata: { name: 'a' }, ...more });

describe('a variable', () => {
  test.each([
    [OLD.ingress, 'spec.backend.servicePort', '${PORT}'],
    [OLD.ingress, 'spec.backend.servicePort', '${PORT:=http}'],
    [OLD.ingress, 'spec.backend.servicePort', '80${N}'],
    [OLD.ingress, 'spec.backend', '${BACKEND}'],
    [OLD.ingress, 'spec.rules', '${RULES}'],
    [OLD.deployment, 'spec.strategy.type', '${STRATEGY}'],
    [OLD.deployment, 'spec.template.metadata.labels', '${LABELS}'],
    [OLD.budget, 'spec.selector', '${SELECTOR}'],
    [OLD.crd, 'spec.preserveUnknownFields', '${KEEP}'],
  ])('that decides the new form is not guessed: %#', (object, field, variable) => {
    const given = changed(
      object,
      field === 'spec.strategy.type' ? { 'spec.strategy': { type: variable } } : { [field]: variable },
    );
    expect([fields(given), load(run(given).text)]).toEqual([[field], given]);
  });

  test.each([
    ['serviceName', '${SERVICE}', { name: '${SERVICE}', port: { number: 80 } }],
    ['servicePort', 'http-${ZONE}', { name: 'loom', port: { name: 'http-${ZONE}' } }],
  ])('in %s is carried along', (field, variable, service) => {
    expect(load(run(changed(OLD.ingress, { [`spec.backend.${field}`]: variable })).text).spec.defaultBackend).toEqual({
      service,
    });
  });
});

describe('a reference', () => {
  const target = { apiVersion: 'extensions/v1beta1', kind: 'Deployment', name: 'web' };

  test('moves with an old object, and in one that is up to date', () => {
    expect(load(run(AUTOSCALER).text)).toMatchObject({
      apiVersion: 'autoscaling/v2',
      spec: { scaleTargetRef: { apiVersion: 'apps/v1' } },
    });
    const scaler = of('autoscaling.k8s.io/v1', 'VerticalPodAutoscaler', {
      spec: { targetRef: target },
      status: { target },
    });
    expect(load(run(scaler).text)).toEqual(changed(scaler, { 'spec.targetRef': { ...target, apiVersion: 'apps/v1' } }));
  });

  const role = (...rules) =>
    of('rbac.authorization.k8s.io/v1', 'Role', {
      rules: rules.map(([apiGroups, resources]) => ({ apiGroups, resources, verbs: ['get'] })),
    });
  const hook = (apiVersions) =>
    of('example.com/v1', 'Hook', {
      rules: [{ apiGroups: ['networking.k8s.io'], apiVersions, resources: ['ingresses'] }],
    });

  test.each([
    [role([['extensions'], ['deployments/scale']]), ['rules[0].apiGroups']],
    [role([[''], ['pods']], [['extensions', 'apps'], ['*']]), ['rules[1].apiGroups']],
    [role([['extensions', 'apps'], ['deployments']]), []],
    [role([['extensions'], ['ingresses']], [['*'], ['ingresses']]), []],
    [role([['apps'], ['deployments']]), []],
    [hook(['v1beta1']), ['rules[0].apiGroups']],
    [hook(['v1beta1', 'v1']), []],
    [
      of('argoproj.io/v1alpha1', 'Application', {
        spec: { ignoreDifferences: [{ group: 'extensions', kind: 'Ingress' }] },
      }),
      ['spec.ignoreDifferences[0].group'],
    ],
    [
      of('argoproj.io/v1alpha1', 'Application', {
        spec: { ignoreDifferences: [{ group: 'apps', kind: 'Deployment' }] },
      }),
      [],
    ],
    [of('template.openshift.io/v1', 'Template', { objects: [OLD.budget] }), ['objects[0].apiVersion']],
  ])('that cannot be moved is named: %#', (object, expected) => {
    expect([fields(object), load(run(object).text)]).toEqual([expected, object]);
  });

  test('in a rule says what to add, once the old group is gone, and holds up nothing', () => {
    const old = {
      ...role([['extensions'], ['deployments', 'ingresses']]),
      apiVersion: 'rbac.authorization.k8s.io/v1beta1',
    };
    const [moved, stale] = run(old).attempts;
    expect([moved.status, stale.issues[0].message]).toEqual([
      'migrated',
      expect.stringMatching(/deployments in apps.*ingresses in networking.k8s.io/),
    ]);
    expect(told(old, {}, '1.15')).toEqual(['migrated']);
  });
});

describe('an object that is half migrated is named', () => {
  test.each([
    [INGRESS.replace('v1beta1', 'v1'), 'spec.backend'],
    [DEPLOYMENT.replace('extensions/v1beta1', 'apps/v1'), 'spec.selector'],
    [AUTOSCALER.replace('v2beta1', 'v2'), 'spec.metrics[0].resource.targetAverageUtilization'],
    [dump({ ...OLD.crd, apiVersion: 'apiextensions.k8s.io/v1' }), 'spec.validation'],
  ])('%#', (text, field) => {
    expect([fields(text), run(text).text]).toEqual([expect.arrayContaining([field]), text]);
  });

  test('but not one with a fault of another sort', () => {
    expect(told(run(DEPLOYMENT).text.replace('replicas', 'replcas'))).toEqual([]);
  });
});

describe('a template', () => {
  const chart = { isTemplate: true, isLenient: true };
  test.each([
    ['{{- if .Values.a }}\napiVersion: extensions/v1beta1\nkind: Ingress\n{{- end }}', ['failed, unavailable-kind 2']],
    ['kind: Ingress\napiVersion: {{ .Values.v | default "extensions/v1beta1" }}', ['failed, unavailable-kind 2']],
    ['apiVersion: apps/v1beta2\nkind: {{ .Values.kind }}', ['failed, unavailable-kind 1']],
    [INGRESS.replace('shop.example.com', '"{{ .Values.host }}"'), ['failed, unavailable-kind 1']],
    ['{{- define "v" }}\n{{- print "policy/v1beta1" }}\n{{- end }}', ['failed, unavailable-kind 2']],
    [
      '{{ if .a }}\napiVersion: batch/v1\n{{ else }}\napiVersion: batch/v1beta1\n{{ end }}\nkind: CronJob',
      ['unchecked'],
    ],
    ['# was batch/v1beta1\napiVersion: batch/v1\nkind: CronJob\nspec: {{ .a }}', []],
    ['apiVersion: example.com/v1beta1\nkind: Ingress\nspec: {{ .a }}', []],
  ])('%j', (text, expected) => {
    expect([told(text, chart), run(text, chart).text]).toEqual([expected, text]);
  });
});

test('a file that SOPS has signed stays whole, whichever document has the signature', () => {
  const text = `${INGRESS}---\napiVersion: v1\nkind: Secret\nsops: {mac: a}\n`;
  expect([told(text), run(text).text]).toEqual([['failed, forbidden 1'], text]);
});

test('an integer above 2^53 is moved as it is written', () => {
  const text = dump(OLD.crd).replace('width:\n', 'width:\n              maximum: 9223372036854775807\n');
  expect([told(text), run(text).text]).toEqual([['migrated'], expect.stringContaining('maximum: 9223372036854775807')]);
});

test.each([
  ['a kind that is encrypted is unchecked', INGRESS.replace('Ingress', 'ENC[AES256_GCM,data:AA==]'), {}, 'unchecked'],
  ["a chart's file with no action is migrated", INGRESS, { isTemplate: true }, 'migrated'],
  ['a key with no value cannot be laid out', INGRESS.replace('{tier: front}', '{tier}'), {}, 'failed, syntax 1'],
])('%s', (_name, text, settings, expected) => {
  expect(told(text, settings)).toEqual([expected]);
});
