/** Completes kinds, versions, fields and values. */
import { type CompletionItem, CompletionItemKind, CompletionItemTag, InsertTextFormat } from 'vscode-languageserver';
import { isMap, isScalar } from 'yaml';
import { kindDeprecation } from '../../generator/emit/hover.js';
import { RESOURCE_FIELDS } from '../../validators/model/crd.js';
import type { Field, Literal } from '../../validators/model/schema.js';
import { type Cursor, MARKER } from './cursor.js';
import { deprecationOn, fieldDocumentation, isRequired, kindDocumentation, typeName } from './documentation.js';
import { type Insertion, Insertions } from './insertions.js';
import { definitionIn, holdsAnyKind, itemsIn, type KnownKind, type Schemas, type Slot } from './schemas.js';
import type { Step } from './syntax.js';

const TYPE_META: Record<string, Field> = {
  apiVersion: { type: 'string', presence: 'required', description: 'The API group and version of the kind.' },
  kind: { type: 'string', presence: 'required', description: 'What the object is, such as a Deployment.' },
};

/** `takesSnippets` says whether the editor can place the cursor within a completion, and indent its lines. */
export function completionsAt(cursor: Cursor, schemas: Schemas, takesSnippets: boolean): CompletionItem[] {
  const step = cursor.steps.at(-1);
  const outer = schemas.at(cursor.steps.slice(0, -1));
  if (!step || !outer || (holdsAnyKind(outer) && !mayBeManifest(step.from))) return [];
  const completer = new Completer(cursor, schemas, takesSnippets);
  if (cursor.isKey) return completer.keys(outer, step.from);
  if (holdsAnyKind(outer) && step.key === 'kind') return completer.kinds(step.from);
  if (holdsAnyKind(outer) && step.key === 'apiVersion') return completer.versions(step.from);
  const slot = schemas.at(cursor.steps);
  return slot ? completer.values(slot) : [];
}

class Completer {
  readonly #cursor: Cursor;
  readonly #schemas: Schemas;
  readonly #insertions: Insertions;

  constructor(cursor: Cursor, schemas: Schemas, takesSnippets: boolean) {
    this.#cursor = cursor;
    this.#schemas = schemas;
    this.#insertions = new Insertions(cursor, takesSnippets);
  }

  keys(outer: Slot, mapping: Step['from']): CompletionItem[] {
    const present = keysOf(mapping);
    const slot = this.#schemas.narrowed(outer, mapping);
    const { properties } = definitionIn(slot) ?? {};
    if (holdsAnyKind(outer)) {
      const skeletons = present.length === 1 ? this.#skeletons() : [];
      return [...this.#fields({ ...properties, ...TYPE_META }, present), ...skeletons];
    }
    if (properties || present.length > 1 || this.#cursor.style !== 'block') return this.#fields(properties, present);

    // The word is the first thing on its line, and may as well start an item or be the value.
    const item = itemsIn(slot);
    if (!item) return this.values(slot);
    const items = [...this.#fields(definitionIn(item)?.properties, [], true), ...this.values(item, true)];
    return this.#cursor.hasColon ? [] : items;
  }

  values({ schema }: Slot, startsItem = false): CompletionItem[] {
    const { enum: listed, type, default: fallback } = schema;
    const obvious = type === 'boolean' ? [true, false] : typeof fallback === 'object' ? [] : [fallback as Literal];
    return (listed ?? obvious)
      .filter((value) => value !== undefined && value !== '')
      .map((value) =>
        this.#item(String(value), this.#insertions.value(value, startsItem), {
          kind: CompletionItemKind.EnumMember,
          ...(value === fallback && { detail: 'default' }),
        }),
      );
  }

  /** With no apiVersion yet, a kind brings its own along. */
  kinds(mapping: Step['from']): CompletionItem[] {
    const apiVersion = mapping.get('apiVersion');
    const ofVersion = this.#schemas.servedKinds.filter(({ facts }) => facts.apiVersion === apiVersion);
    return (apiVersion ? ofVersion : this.#schemas.preferredKinds).map((known) => {
      const { kind, apiVersion: own } = known.facts;
      const insertion = this.#insertions.kind(kind, mapping.has('apiVersion') ? undefined : own);
      return this.#kindItem(kind, own, insertion, known);
    });
  }

  versions(mapping: Step['from']): CompletionItem[] {
    const { servedKinds } = this.#schemas;
    const namesakes = servedKinds.filter(({ facts }) => facts.kind === mapping.get('kind'));
    if (namesakes.length > 0) {
      return namesakes.map((known) => {
        const { apiVersion, kind } = known.facts;
        return this.#kindItem(apiVersion, kind, this.#insertions.value(apiVersion), known);
      });
    }
    return [...new Set(servedKinds.map(({ facts }) => facts.apiVersion))].map((apiVersion) =>
      this.#item(apiVersion, this.#insertions.value(apiVersion), { kind: CompletionItemKind.Module }),
    );
  }

  /** In an empty document, the name of a kind starts a manifest. */
  #skeletons(): CompletionItem[] {
    if (this.#cursor.style !== 'block' || this.#cursor.hasColon) return [];
    return this.#schemas.preferredKinds.flatMap((known) => {
      const { kind, apiVersion } = known.facts;
      const insertion = this.#insertions.skeleton(apiVersion, kind);
      return insertion ? this.#kindItem(kind, apiVersion, insertion, known) : [];
    });
  }

  #fields(properties: Record<string, Field> = {}, present: string[], startsItem = false): CompletionItem[] {
    const { target } = this.#schemas;
    return Object.entries(properties)
      .filter(([name, { discarded }]) => !discarded && !present.includes(name))
      .map(([name, field]) =>
        this.#item(name, this.#insertions.field(name, field, startsItem), {
          kind: CompletionItemKind.Property,
          detail: typeName(field) + (isRequired(field) ? ', required' : ''),
          documentation: fieldDocumentation(name, field, target),
          ...ranked(name, isRequired(field), deprecationOn(field, target) !== undefined),
        }),
      );
  }

  #kindItem(label: string, detail: string, insertion: Insertion, known: KnownKind): CompletionItem {
    return this.#item(label, insertion, {
      kind: CompletionItemKind.Class,
      detail,
      documentation: kindDocumentation(known),
      ...ranked(label, false, kindDeprecation(known.facts) !== undefined),
    });
  }

  #item(label: string, { newText, isSnippet }: Insertion, rest: Omit<CompletionItem, 'label'>): CompletionItem {
    const { range, quote } = this.#cursor;
    return {
      label,
      // An editor matches what has been typed, the opening quote too, against this.
      filterText: quote + label + quote,
      textEdit: { range, newText },
      insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      ...rest,
    };
  }
}

function keysOf(mapping: Step['from']): string[] {
  return isMap(mapping) ? mapping.items.map(({ key }) => (isScalar(key) ? String(key.value) : '')) : [];
}

/** It has two of the fields that every object has, or so far nothing that a manifest would not start with. */
function mayBeManifest(mapping: Step['from']): boolean {
  const keys = keysOf(mapping);
  const others = keys.filter((key) => !RESOURCE_FIELDS.includes(key));
  return keys.length - others.length >= 2 || others.every((key) => key === 'spec' || key === MARKER);
}

/** What is required comes first, and what is deprecated last. */
function ranked(label: string, isNeeded: boolean, isDeprecated: boolean): Partial<CompletionItem> {
  const rank = isNeeded ? 0 : isDeprecated ? 2 : 1;
  return { sortText: rank + label, ...(isDeprecated && { tags: [CompletionItemTag.Deprecated] }) };
}
