import { type Static, Type } from '@sinclair/typebox';
import type { input, LiveObject, Manifest, output } from 'kubeshape';
import { readiness } from 'kubeshape/readiness';
import * as schemas from 'kubeshape/schemas/apps/v1';
import { type Issue, validate } from 'kubeshape/validators';
import { Deployment, DeploymentOutput, DeploymentPatch } from 'kubeshape/validators/apps/v1';
import { validateYaml } from 'kubeshape/yaml';
import { expectError, expectType } from 'tsd';

declare const given: unknown;
declare const live: output.apps.v1.Deployment;
declare const list: output.apps.v1.DeploymentList;

const result = Deployment.validate(given, { kubernetes: '1.33' });
if (result.ok) expectType<input.apps.v1.Deployment>(result.value);
else expectType<Issue[]>(result.issues);
expectError(result.value);

if (Deployment.is(given)) expectType<input.apps.v1.Deployment>(given);
expectType<output.apps.v1.Deployment>(DeploymentOutput.parse(given));
expectType<input.apps.v1.Deployment>(Deployment.toInput(live));
expectType<input.apps.v1.Deployment>(Deployment.toInput(list.items[0]!));
expectType<input.apps.v1.DeploymentPatch>(DeploymentPatch.create({ metadata: { name: 'a' } }));
expectError(Deployment.create({ metadata: { name: 'a' } }));
expectError(DeploymentOutput.create);

const [asInput, asOutput] = [validate(given), validate(given, { as: 'output' })];
if (asInput.ok) expectType<Manifest>(asInput.value);
if (asOutput.ok) expectType<LiveObject>(asOutput.value);
expectError(validate(given, { as: 'update' }));
expectType<number>(validateYaml('')[0]!.warnings[0]!.line);
expectType<boolean>(readiness(live, []).ready);

const Release = Type.Object({ app: schemas.Deployment, change: schemas.DeploymentPatch });
declare const release: Static<typeof Release>;
expectType<input.apps.v1.Deployment>(release.app);
expectType<input.apps.v1.DeploymentPatch>(release.change);
