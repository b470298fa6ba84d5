/// <reference lib="es2015.symbol.wellknown" />

/** An amount, such as `2`, `"500m"` or `"1Gi"`. A reply always has it as a string. */
export type Quantity = string | number;

/** A `Quantity` that is well-formed as far as a type can tell: `"512Mi"`, but not `"512MB"`. */
export type StrictQuantity<Rule = 'a number and a unit such as m, M or Gi; quantity() checks any string'> =
  | Stated<Rule>
  | number
  | `${number}${'' | 'n' | 'u' | 'm' | 'k' | 'M' | 'G' | 'T' | 'P' | 'E' | 'Ki' | 'Mi' | 'Gi' | 'Ti' | 'Pi' | 'Ei'}`;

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

/** `Omit`, but it keeps the fields of a type that also has an index signature. */
export type Without<T, Names> = { [K in keyof T as K extends Names ? never : K]: T[K] };

/** Always `never`. A union uses its `Rule` through this, or else the compiler would not print the text. */
export type Stated<Rule> = Rule extends string ? never : never;

/** `undefined`, unless `exactOptionalPropertyTypes` forbids it in an optional field. */
export type Unset = { field: undefined } extends { field?: string } ? undefined : never;

/**
 * `Partial`, `Omit` and spreads merge the members of a union into one object type, which fits none of them. A strict
 * union therefore has a last member that takes such a value and leaves its rule to the validator. That member requires
 * a key that no literal has. The other members declare the key as optional, which is enough for the compiler where it
 * tries the cases of a union one by one. The key is a well-known symbol, so that it is not completed in a literal and
 * can be named in a user's own declarations.
 */
export interface Merged {
  [Symbol.match]: unknown;
}

/** The members of a union beside the one that is `Merged`. */
export interface Mergeable {
  [Symbol.match]?: never;
}

/** A field that the rule of its object forbids in this case. */
export type Forbidden<_When, T> = T & Merged;
