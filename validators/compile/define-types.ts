/** What `defineCrd` takes, and the types that it makes of it. */

import type { Static, TOptional, TSchema } from '@sinclair/typebox';
import type * as api from '#generated/input/apiextensions/v1';
import type { NamedObjectMetaPatch, ObjectMeta } from '#generated/input/meta/v1';
import type { ClusterObjectMeta, NamespacedObjectMeta } from '#generated/output/meta/v1';
import type { Given, InputValidator, PatchValidator, Stored, Validator, WithStatus } from '../core/kind.js';
import type { Options } from '../core/target.js';
import type { WithDefaults } from './defaults.js';

/**
 * One version of a custom kind. Its schemas take a CRD's own keywords as options: `default`,
 * `x-kubernetes-validations`, `x-kubernetes-list-map-keys` and the rest.
 */
export interface CrdVersion {
  readonly spec?: TSchema;
  /** It is served as a subresource. */
  readonly status?: TSchema;
  readonly description?: string;
  /** CEL rules for the whole object. */
  readonly rules?: Given<api.ValidationRule[]>;
  readonly printerColumns?: Given<api.CustomResourceColumnDefinition[]>;
  readonly selectableFields?: readonly string[];
  readonly scale?: api.CustomResourceSubresourceScale;
  /** A text replaces the server's own warning. */
  readonly deprecated?: boolean | string;
  readonly served?: boolean;
}

/** `apiVersion` names the version that is stored. */
export interface CrdDefinition extends CrdVersion, Options {
  readonly apiVersion: `${string}/${string}`;
  readonly kind: string;
  readonly plural: string;
  /** The default is `Namespaced`. */
  readonly scope?: 'Namespaced' | 'Cluster';
  readonly singular?: string;
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
  /** The other versions, by name. */
  readonly versions?: Readonly<Record<string, CrdVersion>>;
  readonly conversion?: api.CustomResourceConversion;
  /** Of the CRD itself. */
  readonly metadata?: Pick<ObjectMeta, 'labels' | 'annotations'>;
  /** The schemas that a `Type.Ref` may name, each with its `$id`. */
  readonly references?: readonly TSchema[];
}

export type SpecOf<V> = V extends { spec: infer S extends TSchema }
  ? S extends TOptional<TSchema>
    ? { spec?: Static<S> }
    : { spec: Static<S> }
  : {};
export type StatusOf<V> = V extends { status: infer S extends TSchema } ? { status?: Static<S> } : {};

/** A value with every field optional, at every depth. */
export type PartOf<T> = T extends readonly (infer Item)[]
  ? PartOf<Item>[]
  : T extends object
    ? { [K in keyof T]?: PartOf<T[K]> }
    : T;

export type IsNamespaced<D> = D extends { scope: 'Cluster' } ? false : true;

export type CustomInput<A, D extends CrdDefinition, V> = {
  apiVersion: A;
  kind: D['kind'];
  metadata: ObjectMeta;
} & SpecOf<V>;

export type CustomPatch<A, D extends CrdDefinition, Content> = {
  apiVersion: A;
  kind: D['kind'];
  metadata: NamedObjectMetaPatch;
} & PartOf<Content>;

export type CustomOutput<A, D extends CrdDefinition, V> = Readonly<
  {
    apiVersion: A;
    kind: D['kind'];
    metadata: IsNamespaced<D> extends true ? NamespacedObjectMeta : ClusterObjectMeta;
  } & Replied<V, SpecOf<V>> &
    Replied<V, StatusOf<V>>
>;

/** `spec` or `status` with its defaults filled in. */
export type Replied<V, Part> = { [K in keyof Part]: WithDefaults<V[K & keyof V], Part[K]> };

/** The validator of one version, with those of its other shapes. `Infer<typeof Kiln.output>` is the output type. */
export type DefinedVersion<A extends string, D extends CrdDefinition, V> = InputValidator<
  CustomInput<A, D, V>,
  CustomOutput<A, D, V>
> &
  Stored<D['plural'], IsNamespaced<D>> &
  (V extends { status: TSchema } ? WithStatus<CustomPatch<A, D, StatusOf<V>>> : {}) & {
    readonly patch: PatchValidator<CustomPatch<A, D, SpecOf<V>>>;
    readonly output: Validator<CustomOutput<A, D, V>>;
  };

export type DefinedCrd<D extends CrdDefinition> = DefinedVersion<D['apiVersion'], D, D> & {
  /** The manifest to apply. */
  readonly crd: api.CustomResourceDefinition;
  /** The validators of the other versions that are served. */
  readonly versions: {
    readonly [Name in keyof D['versions'] & string as D['versions'][Name] extends { served: false }
      ? never
      : Name]: D['apiVersion'] extends `${infer Group}/${string}`
      ? DefinedVersion<`${Group}/${Name}`, D, D['versions'][Name]>
      : never;
  };
};
