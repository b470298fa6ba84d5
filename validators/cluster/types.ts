import type { LiveObject } from 'kubeshape';
import type { LabelSelector } from 'kubeshape/input/meta/v1';
import type { ObjectMeta } from 'kubeshape/output/meta/v1';
import type { Result } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import type { Options } from '../core/target.js';

export interface ClusterOptions extends Options {
  /** What the cluster holds at first. A live object is kept as it is, a manifest is applied, and a List is its items. */
  objects?: Iterable<unknown> | undefined;
}

export interface WriteOptions {
  /** Who comes to own the fields that the write sets. The default is `kubeshape`. */
  fieldManager?: string | undefined;
  /** Gives the verdict and the object, and stores nothing. */
  dryRun?: boolean | undefined;
}

export interface UpdateOptions extends WriteOptions {
  subresource?: 'status' | undefined;
}

export interface ApplyOptions extends UpdateOptions {
  /** Takes the fields that other managers own, where that would otherwise be a conflict. */
  force?: boolean | undefined;
}

export interface PatchOptions extends UpdateOptions {
  /** The default is `strategic`, as in kubectl. A custom resource takes only the other two. */
  type?: 'strategic' | 'merge' | 'json' | undefined;
}

export interface DeleteOptions {
  dryRun?: boolean | undefined;
  /** For a Pod that is on a node. With 0 it is gone at once. */
  gracePeriodSeconds?: number | undefined;
}

/** Anything that names an object. A namespaced one without a namespace is in `default`. */
export interface Ref extends TypeMeta {
  readonly metadata: { readonly name?: string | undefined; readonly namespace?: string | undefined };
}

export interface Query extends TypeMeta {
  /** By default, all namespaces. */
  namespace?: string | undefined;
  /** As an object, or as kubectl's `-l` takes it. */
  labelSelector?: string | LabelSelector | undefined;
}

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
  patch<const T extends Ref>(this: void, ref: T, body: unknown, options?: PatchOptions): Result<Reply<T, Custom>>;
  /** Gives the object as it was. One that has finalizers stays, with a `deletionTimestamp`, until they are removed. */
  delete<const T extends Ref>(this: void, ref: T, options?: DeleteOptions): Result<Reply<T, Custom>>;
  get<const T extends Ref>(this: void, ref: T): Reply<T, Custom> | undefined;
  /** In the order of namespace and name. */
  list<const T extends Query>(this: void, query: T): Reply<T, Custom>[];
}
