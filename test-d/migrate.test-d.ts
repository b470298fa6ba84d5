import type { input, Manifest } from 'kubeshape';
import { migrate } from 'kubeshape/migrate';
import type { Result } from 'kubeshape/validators';
import { expectType } from 'tsd';

declare const ingress: input.extensions.v1beta1.Ingress;
declare const deployment: input.apps.v1beta2.Deployment;
declare const autoscaler: input.autoscaling.v1.HorizontalPodAutoscaler;
declare const release: string;
declare const options: { kubernetes?: string };
declare const parsed: unknown;

type Ingress = input.networking.v1.Ingress;
type AnyIngress = Ingress | input.networking.v1beta1.Ingress | input.extensions.v1beta1.Ingress;

expectType<Result<Ingress>>(migrate(ingress));
expectType<Result<Ingress>>(migrate(ingress, { featureGates: {} }));
expectType<Result<Ingress>>(migrate(ingress, { kubernetes: '1.19' }));
expectType<Result<Ingress>>(migrate(ingress, { kubernetes: 'v1.34.3-eks-1' }));
expectType<Result<Ingress>>(migrate({ apiVersion: 'extensions/v1beta1', kind: 'Ingress' }));
expectType<Result<input.apps.v1.Deployment>>(migrate(deployment, { kubernetes: '1.14' }));
expectType<Result<input.apps.v1.Deployment>>(migrate(deployment, { kubernetes: release }));

// A release that may be too old for the successor.
expectType<Result<AnyIngress>>(migrate(ingress, { kubernetes: '1.18' }));
expectType<Result<AnyIngress>>(migrate(ingress, { kubernetes: release }));
expectType<Result<AnyIngress>>(migrate(ingress, options));

expectType<Result<input.autoscaling.v1.HorizontalPodAutoscaler>>(migrate(autoscaler));
expectType<Result<Manifest>>(migrate(parsed));
