import type * as k8s from '@kubernetes/client-node';
import { Type } from '@sinclair/typebox';
import type { OutputOf, WatchEvent } from 'kubeshape';
import { fromClient, toClient } from 'kubeshape/client-node';
import { createCluster } from 'kubeshape/cluster';
import { defineCrd, withDefault } from 'kubeshape/compile';
import type { Infer } from 'kubeshape/validators';
import { Deployment } from 'kubeshape/validators/apps/v1';
import { expectError, expectType } from 'tsd';

const Kiln = defineCrd({
  apiVersion: 'pots.example.com/v1',
  kind: 'Kiln',
  plural: 'kilns',
  scope: 'Cluster',
  spec: Type.Object({ heat: Type.Integer(), fuel: Type.Optional(Type.String()) }),
  status: Type.Object({ fired: Type.Integer() }),
  versions: { v1beta1: { spec: Type.Object({ hot: Type.Boolean() }) }, v1alpha1: { served: false } },
});
type Live = Infer<typeof Kiln.output>;
const metadata = { name: 'a' };
const kiln = Kiln.create({ metadata, spec: { heat: 1, fuel: undefined } });

expectType<'pots.example.com/v1'>(kiln.apiVersion);
expectType<false>(Kiln.namespaced);
expectError(Kiln.create({ metadata, spec: {} }));
expectType<number | undefined>(Kiln.patch.create({ metadata, spec: {} }).spec?.heat);
expectError(Kiln.status.create({ metadata, status: { fired: 'yes' } }));
expectType<'pots.example.com/v1beta1'>(Kiln.versions.v1beta1.apiVersion);
expectError(Kiln.versions.v1beta1.status);
expectError(Kiln.versions.v1alpha1);

const Bellows = defineCrd({
  apiVersion: 'pots.example.com/v1',
  kind: 'Bellows',
  plural: 'bellows',
  spec: Type.Object({
    rate: withDefault(Type.Integer(), 3),
    note: Type.Optional(Type.String()),
    valves: Type.Optional(Type.Array(Type.Object({ open: withDefault(Type.Boolean(), true) }))),
    byName: Type.Record(Type.String(), Type.Object({ size: withDefault(Type.Integer(), 1) })),
  }),
});
const [written, replied] = [Bellows.parse({}).spec, Bellows.output.parse({}).spec];
expectType<number | undefined>(written.rate);
expectType<number>(replied.rate);
expectType<string | undefined>(replied.note);
expectType<boolean>(replied.valves![0]!.open);
expectType<number>(replied.byName['a']!.size);
expectError(withDefault(Type.Integer(), 'three'));

declare const objects: k8s.KubernetesObjectApi;
declare const live: OutputOf<'Deployment'>;
declare const event: WatchEvent<Live>;

if (event.type === 'MODIFIED') expectType<number>(event.object.spec.heat);
expectError(Deployment.status.create({ metadata, status: { replicas: '1' } }));

export async function calls() {
  const stored = fromClient(await objects.create(toClient(kiln)), Kiln);
  expectType<Live>(stored);
  expectType<Live>(fromClient(await objects.read(toClient(stored)), Kiln.output));
  expectError(stored.validate);

  const cluster = await createCluster<Live>({ objects: [Kiln.crd] });
  expectType<Live | undefined>(cluster.get(kiln));
  expectType<OutputOf<'Pod'>[]>(cluster.list({ apiVersion: 'v1', kind: 'Pod' }));
  const applied = cluster.apply(Deployment.toInput(live));
  if (applied.ok) expectType<OutputOf<'Deployment'>>(applied.value);
}
