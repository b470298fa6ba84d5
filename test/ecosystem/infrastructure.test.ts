/** Pulumi and cdk8s take our types without a cast. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Testing } from 'cdk8s';
import { afterAll, expect, test } from 'vitest';
import { toPulumi } from '../../dist/pulumi.js';
import { ROOT } from '../../generator/paths.js';
import { CONTAINER, deployment } from '../support/objects.js';
import { removeWorkspaces } from '../support/workspace.js';
import { installed, projectWith } from './packages.js';

afterAll(removeWorkspaces);

const compiled = (program, settings?) =>
  projectWith(['@pulumi', 'cdk8s', 'constructs'], { 'main.mts': program }).compile(['main.mts'], {
    skipLibCheck: true,
    ...settings,
  });
const limited = (cpu) =>
  deployment({ [`${CONTAINER}.resources.limits`]: { cpu }, 'spec.strategy.rollingUpdate.maxSurge': 1 });

test("Pulumi's resources", () => {
  const program = `import * as k8s from '@pulumi/kubernetes';
    import type { Deployment, DeploymentPatch, StatefulSet } from 'kubeshape/input/apps/v1';
    import { toPulumi } from 'kubeshape/pulumi';

    const literal = ${JSON.stringify(limited('2'))} satisfies Deployment;
    const change = ${JSON.stringify(deployment({ spec: { replicas: 3 } }))} satisfies DeploymentPatch;
    new k8s.apps.v1.Deployment('a', literal);
    new k8s.apps.v1.DeploymentPatch('a', change);

    declare const typed: Deployment;
    declare const patch: DeploymentPatch;
    new k8s.apps.v1.Deployment('b', toPulumi(typed));
    new k8s.apps.v1.DeploymentPatch('b', toPulumi(patch));
    declare const set: StatefulSet;
    new k8s.apps.v1.StatefulSet('b', toPulumi(set));
    // @ts-expect-error A quantity may be a number.
    new k8s.apps.v1.Deployment('c', typed);
    // @ts-expect-error
    new k8s.core.v1.Service('d', toPulumi(typed));`;
  expect(compiled(program)).toBe('');
});

test('toPulumi takes the strict types, and a literal whose quantity is a number', () => {
  const kinds = [
    'apps.v1.Deployment',
    'apps.v1.DeploymentPatch',
    'apps.v1.StatefulSet',
    'autoscaling.v2.HorizontalPodAutoscaler',
    'batch.v1.CronJob',
    'core.v1.PersistentVolume',
    'core.v1.Pod',
    'core.v1.ResourceQuota',
    'core.v1.Service',
    'extensions.v1beta1.Ingress',
    'networking.v1.Ingress',
    'policy.v1.PodDisruptionBudget',
    'rbac.v1.ClusterRoleBinding',
    'rbac.v1.Role',
  ];
  const program = `import * as k8s from '@pulumi/kubernetes';
    import type { strict } from 'kubeshape';
    import { toPulumi } from 'kubeshape/pulumi';
    ${kinds.map((kind, i) => `export const make${i} = (x: strict.${kind}) => new k8s.${kind}('a', toPulumi(x));`).join('\n')}
    const literal = ${JSON.stringify(limited(2))} satisfies strict.apps.v1.Deployment;
    new k8s.apps.v1.Deployment('a', toPulumi(literal));
    // @ts-expect-error
    new k8s.apps.v1.Deployment('a', literal);`;
  expect(compiled(program)).toBe('');
  expect(compiled(program, { compiler: installed('typescript5') })).toBe('');
});

test('toPulumi makes true what its type says', () => {
  expect(toPulumi(limited(0.5))).toEqual(limited('0.5'));
  const claiming = (claim) => deployment({ kind: 'StatefulSet', 'spec.volumeClaimTemplates': [claim] });
  expect(toPulumi(claiming({ kind: 'Claim', spec: {} }))).toStrictEqual(claiming({ spec: {} }));
  expect(() => toPulumi(deployment({ 'spec.template.spec.volumes': [{ projected: {} }] }))).toThrow('sources');
});

test("every built-in resource of Pulumi's has its counterpart", () => {
  const pulumi = installed('@pulumi/kubernetes');
  const files = readdirSync(pulumi, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /^(?!helm|kustomize|yaml)\w+\/v\w+\/\w+\.js$/.test(file),
  );
  const missing = files.flatMap((file) => {
    const name = /__pulumiType = 'kubernetes:.*:(\w+)'/.exec(readFileSync(join(pulumi, file), 'utf8'))?.[1];
    const module = file.slice(0, file.lastIndexOf('/'));
    const ours = join(ROOT, 'types/generated/input', `${module}.d.ts`);
    const isThere = existsSync(ours) && readFileSync(ours, 'utf8').includes(`export interface ${name} `);
    return !name || isThere ? [] : `${module} ${name.replace(/(?:List|Patch)$/, '')}`;
  });
  expect(files.length).toBeGreaterThan(500);
  expect(missing).toEqual([]);
});

test("cdk8s's ApiObject", () => {
  const program = `import { ApiObject, type Chart } from 'cdk8s';
    import type { input, Manifest } from 'kubeshape';
    export const add = (chart: Chart, manifest: Manifest) => new ApiObject(chart, 'a', manifest);
    export const change = (chart: Chart, patch: input.apps.v1.DeploymentPatch) => new ApiObject(chart, 'a', patch);
    // @ts-expect-error
    export const part = (chart: Chart, spec: input.core.v1.PodSpec) => new ApiObject(chart, 'a', spec);`;
  expect(compiled(program)).toBe('');
  expect(new ApiObject(Testing.chart(), 'web', limited(2)).toJson()).toEqual(limited(2));
});
