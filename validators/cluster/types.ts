import type { LiveObject } from 'kubeshape';
import type { Scale } from 'kubeshape/output/autoscaling/v1';
import type { ObjectMeta } from 'kubeshape/output/meta/v1';
import type { Result } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import type { Options } from '../core/target.js';
import type { Subresource } from '../model/strategy.js';
import type { PatchType, Preconditions, PropagationPolicy } from './request.js';
import type { Selection } from './selectors.js';

export interface ClusterOptions extends Options {
  /** What the cluster holds at first. A live object is kept as it is, a manifest is applied, and a List is its items. */
  objects?: Iterable<unknown> | undefined;
  /** The admission plugins to turn off, by the names that the server's flag takes: `['ServiceAccount']`. */
  disableAdmissionPlugins?: readonly string[] | undefined;
}

export interface WriteOptions {
  /** Who comes to own the fields that the write sets. The default is `kubeshape`. */
  fieldManager?: string | undefined;
  /** Gives the verdict and the object, and stores nothing. */
  dryRun?: boolean | undefined;
}

export interface GetOptions {
  subresource?: Subresource | undefined;
}

export interface UpdateOptions extends WriteOptions, GetOptions {}

export interface ApplyOptions extends UpdateOptions {
  /** Takes the fields that other managers own, where that would otherwise be a conflict. */
  force?: boolean | undefined;
}

export interface PatchOptions extends UpdateOptions {
  /** The default is `strategic`, as in kubectl. A custom resource takes only the other two. */
  type?: PatchType | undefined;
}

export interface DeleteOptions {
  dryRun?: boolean | undefined;
  /** For a Pod that is on a node. With 0 it is gone at once. */
  gracePeriodSeconds?: number | undefined;
  /** The delete is refused unless the stored object has this `uid` and `resourceVersion`. */
  preconditions?: Preconditions | undefined;
  /** What becomes of the objects that it owns. For most kinds the default is `Background`, which deletes them. */
  propagationPolicy?: PropagationPolicy | undefined;
}

/** Anything that names an object. A namespaced one without a namespace is in `default`. */
export interface Ref extends TypeMeta {
  readonly metadata: { readonly name?: string | undefined; readonly namespace?: string | undefined };
}

export interface Query extends TypeMeta, Selection {}

type OfScale = { subresource: 'scale' };

type StoredMeta = ObjectMeta & Required<Pick<ObjectMeta, 'name' | 'uid' | 'creationTimestamp'>>;

/** The stored object of the kind that `T` names. `Custom` are the output types of the custom kinds. */
export type Reply<T extends TypeMeta, Custom = never> = T extends unknown
  ? OrUntyped<Extract<LiveObject | Custom, { apiVersion: T['apiVersion']; kind: T['kind'] }>, T>
  : never;

type OrUntyped<Found, T extends TypeMeta> = [Found] extends [never]
  ? Untyped<T>
  : string extends T['kind']
    ? Untyped<T>
    : Found;

type Untyped<T extends TypeMeta> = Pick<T, keyof TypeMeta> & { metadata: StoredMeta; [field: string]: unknown };

/** What is returned shares nothing with what is held, and a write that is refused changes nothing. */
export interface Cluster<Custom = never> {
  create<const T extends TypeMeta>(this: void, object: T, options?: WriteOptions): Result<Reply<T, Custom>>;
  replace<const T extends TypeMeta>(this: void, object: T, options?: UpdateOptions): Result<Reply<T, Custom>>;
  /** Server-side apply. It creates an object that is missing. */
  apply<const T extends TypeMeta>(this: void, patch: T, options?: ApplyOptions): Result<Reply<T, Custom>>;
  // The overloads for `scale` are generic too, or the compiler would prefer the general ones for most references.
  /** Through the `scale` subresource, the patch is of a `Scale`, and so is the result. */
  patch<const T extends Ref>(this: void, ref: T, body: unknown, options: PatchOptions & OfScale): Result<Scale>;
  patch<const T extends Ref>(this: void, ref: T, body: unknown, options?: PatchOptions): Result<Reply<T, Custom>>;
  /** Gives the object as it was. One that has finalizers stays, with a `deletionTimestamp`, until they are removed. */
  delete<const T extends Ref>(this: void, ref: T, options?: DeleteOptions): Result<Reply<T, Custom>>;
  get<const T extends Ref>(this: void, ref: T, options: OfScale): Scale | undefined;
  get<const T extends Ref>(this: void, ref: T, options?: GetOptions): Reply<T, Custom> | undefined;
  /** In the order of namespace and name. */
  list<const T extends Query>(this: void, query: T): Reply<T, Custom>[];
}
