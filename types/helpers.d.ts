/** An amount, such as `2`, `"500m"` or `"1Gi"`. A reply always has it as a string. */
export type Quantity = string | number;

/** A `Quantity` that is well-formed as far as a type can tell: `"512Mi"`, but not `"512MB"`. */
export type StrictQuantity =
  | number
  | `${number}${'' | 'n' | 'u' | 'm' | 'k' | 'M' | 'G' | 'T' | 'P' | 'E' | 'Ki' | 'Mi' | 'Gi' | 'Ti' | 'Pi' | 'Ei'}`;

/** The metadata of an object that is to be stored. */
export type Named = { name: string } | { generateName: string };

/** A number or a string, such as a port or its name, or a count or a percentage. */
export type IntOrString = string | number;

/** An item of a List that you write: its `apiVersion` and `kind` follow from the List's. */
export type Listed<T> = T extends unknown
  ? Omit<T, 'apiVersion' | 'kind'> & Partial<Pick<T, keyof T & ('apiVersion' | 'kind')>>
  : never;

/** An item of a list reply, which has no `apiVersion` or `kind`. */
export type ListedOutput<T> = Omit<T, 'apiVersion' | 'kind'>;

/** A value with every field optional, at every depth. */
export type DeepPartial<T> = T extends readonly (infer Item)[]
  ? readonly DeepPartial<Item>[]
  : T extends string | number | boolean | null | undefined
    ? T
    : T extends object
      ? { readonly [K in keyof T]?: DeepPartial<T[K]> }
      : T;

/** The fields of an object's metadata that a List's does not have. */
export type OfObjectsOnly =
  | 'name'
  | 'generateName'
  | 'namespace'
  | 'uid'
  | 'generation'
  | 'creationTimestamp'
  | 'deletionTimestamp'
  | 'labels'
  | 'annotations'
  | 'finalizers'
  | 'ownerReferences'
  | 'managedFields';

/** A List among other kinds. It has no name or labels, and says so, so that they can be asked of any kind. */
export type Unnamed<T> = {
  [K in keyof T]: K extends 'metadata' ? T[K] & { [Field in OfObjectsOnly]?: undefined } : T[K];
};

/** Objects of any kinds in one document, as kubectl reads and writes them. */
export interface MixedList<T> {
  apiVersion: 'v1';
  kind: 'List';
  metadata?: { resourceVersion?: string; selfLink?: string } & { [Field in OfObjectsOnly]?: undefined };
  items: T[];
}

/** What a watch sends to say how far it has come. */
export type Bookmark<T> = Pick<T, keyof T & ('apiVersion' | 'kind')> & {
  readonly metadata: { readonly resourceVersion: string; readonly annotations?: { readonly [key: string]: string } };
};
