/** Defaults that a type can see. TypeBox takes `default` as an option, which leaves no trace in a schema's type. */
import type { Static, TArray, TObject, TOptional, TRecord, TSchema } from '@sinclair/typebox';

export type Defaulted<S extends TSchema> = TOptional<S> & { readonly '~defaulted': true };

/** A field that the server fills in: it is optional in what you write, and present in every reply. */
export function withDefault<S extends TSchema>(schema: S, value: Static<S>): Defaulted<S> {
  return { ...schema, default: value, [Symbol.for('TypeBox.Optional')]: 'Optional' } as unknown as Defaulted<S>;
}

type DefaultedIn<Properties> = {
  [K in keyof Properties]: Properties[K] extends { '~defaulted': true } ? K : never;
}[keyof Properties];

/** The type `T` of the schema `S` as the server returns it, with the fields of `withDefault` at every depth. */
export type WithDefaults<S, T> = T extends null | undefined
  ? T
  : S extends TObject<infer Properties>
    ? Whole<{ [K in keyof T]: WithDefaults<Properties[K & keyof Properties], T[K]> }, DefaultedIn<Properties> & keyof T>
    : S extends TArray<infer Item> | TRecord<TSchema, infer Item>
      ? { [K in keyof T]: WithDefaults<Item, T[K]> }
      : T;

type Whole<T, Present extends keyof T> = [Present] extends [never]
  ? T
  : T & { [K in Present]-?: Exclude<T[K], undefined> };
