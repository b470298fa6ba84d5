/** Which part of the old object a part of the new one replaces: the same field or entry, or the item with the same keys. */
import { canonical, definedIn, isObject, own } from '../core/values.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { fieldOf, identityOf } from '../model/walk.js';
import { entriesOf, isResource } from './fields.js';

/** A value and the one that it replaces, both with their defaults. */
export class Correlation {
  readonly old: unknown;
  readonly #value: unknown;
  readonly #view: View;
  #oldItems: Map<string, unknown> | undefined;
  #isUnchanged: boolean | undefined;

  constructor(value: unknown, old: unknown, node: Node) {
    this.old = old;
    this.#value = value;
    this.#view = viewOf(node);
  }

  /** That of a member, whose schema is `node`. */
  of(key: string | number, node: Node): Correlation | undefined {
    const value = (this.#value as Record<string | number, unknown> | undefined)?.[key];
    const old = typeof key === 'number' ? this.#oldItem(value) : isObject(this.old) ? own(this.old, key) : undefined;
    return old === undefined ? undefined : new Correlation(value, old, node);
  }

  #oldItem(item: unknown): unknown {
    if (!this.#view.listKeys?.length || !Array.isArray(this.old)) return undefined;
    this.#oldItems ??= new Map(this.old.toReversed().map((one: unknown) => [identityOf(one, this.#view), one]));
    return this.#oldItems.get(identityOf(item, this.#view));
  }

  /** The server cannot correlate a field that the schema does not declare, and so takes it for changed. */
  get isUnchanged(): boolean {
    return (this.#isUnchanged ??= this.#compare());
  }

  #compare(): boolean {
    const [value, old, view] = [this.#value, this.old, this.#view];
    const stays = (key: string | number, node: Node | undefined): boolean =>
      !!node && !!this.of(key, node)?.isUnchanged;
    if (isObject(value) && isObject(old)) {
      const fields = definedIn(value);
      if (isResource(view) || fields.length !== definedIn(old).length) return false;
      return fields.every(([key]) => stays(key, fieldOf(view, key) ?? entriesOf(view)));
    }
    if (!Array.isArray(value) || !Array.isArray(old) || !view.listKeys?.length)
      return canonical(value) === canonical(old);
    return value.length === old.length && value.every((_, i) => stays(i, view.items));
  }
}
