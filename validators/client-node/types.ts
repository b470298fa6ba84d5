/** Which of the client's types goes with which of ours. */

import type * as k8s from '@kubernetes/client-node';
import type { LiveObject } from 'kubeshape';
import type { ClientKinds } from '#generated/client-kinds';
import type { TypeMeta } from '../core/kind-facts.js';
import type { PartValidator } from '../core/validator.js';

type Named = keyof ClientKinds;

/** By name, so that a client that lacks a class still compiles. */
type ClassNamed<N> = N extends keyof typeof k8s ? ((typeof k8s)[N] extends new () => infer M ? M : never) : never;

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

type NameOf<T extends TypeMeta> = `${T['apiVersion']} ${T['kind']}`;

/** The output type of a kind. Of a custom kind only its validator can tell. */
export type LiveNamed<K extends TypeMeta> = [Extract<LiveObject, Pick<K, keyof TypeMeta>>] extends [never]
  ? LiveCustom<K>
  : Extract<LiveObject, Pick<K, keyof TypeMeta>>;

type LiveCustom<K extends TypeMeta> = K extends { toInput: unknown; '~output'?: infer Live }
  ? Live
  : K extends PartValidator<infer T>
    ? T
    : K & Record<string, unknown>;

/** The client reads an object by a header that must have a name. */
type HeaderOf<T> = T extends { metadata: { name: string } } ? { metadata: { name: string } } : unknown;

/** The client's class for one of our types. */
export type ModelOf<T extends TypeMeta> =
  NameOf<T> extends Named ? ClassNamed<ClientKinds[NameOf<T>]['model']> : k8s.KubernetesObject;

/** What `toClient` returns. A patch may lack what the client's class requires, so it shows only its head. */
export type Sendable<T extends TypeMeta> = T extends unknown
  ? Pick<T, keyof TypeMeta> &
      HeaderOf<T> &
      (NameOf<T> extends Named
        ? T extends ClientKinds[NameOf<T>]['input' | 'output']
          ? ModelOf<T>
          : k8s.KubernetesObject
        : k8s.KubernetesObject)
  : never;

type LiveOfClass<M> = {
  [N in Named]: Same<M, ClassNamed<ClientKinds[N]['model']>> extends true ? ClientKinds[N]['output'] : never;
}[Named];

/** The output type for what the client returned: by its literal kind, else by its class, else any kind's. */
export type LiveOf<M> = 0 extends 1 & M
  ? LiveObject
  : M extends { apiVersion: infer Version extends string; kind: infer Kind extends string }
    ? string extends Kind
      ? LiveObject
      : LiveNamed<{ apiVersion: Version; kind: Kind }>
    : [LiveOfClass<M>] extends [never]
      ? LiveObject
      : LiveOfClass<M>;
