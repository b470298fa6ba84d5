/** Has ajv compile the objects of custom kinds, for code that may not use `eval`. */
import type { ValidateFunction } from 'ajv';
import { linkerWith } from '../../validators/api/custom-resource/linker.js';
import { createCompiler, MOST_FIELDS, schemaFor } from '../../validators/compile/keyword.js';
import { checkOf, type Linker, planOf } from '../../validators/model/check-of.js';
import { inliningOf } from '../../validators/model/inlining.js';
import { DEFINITION, type DefinitionFacts, type Node } from '../../validators/model/node.js';
import { linkageOf } from '../../validators/model/precompiled.js';

/** The compiled checks of one module. Objects that are alike share their code. */
export class CompiledChecks {
  readonly #asPrinted: (facts: DefinitionFacts) => DefinitionFacts;
  /** By the text of their linkage. */
  readonly #factories = new Map<string, { name: string; code: string }>();

  /** `asPrinted` leaves out the facts that the generated schemas lack. */
  constructor(asPrinted: (facts: DefinitionFacts) => DefinitionFacts) {
    this.#asPrinted = asPrinted;
  }

  /** The `Precompiled` of a kind, as code. */
  of(kind: Node): string {
    const structs = new Map<object, Node>();
    const tables = linkerWith();
    const linker: Linker = {
      ...tables,
      objectCheck(struct) {
        const isCompiled = struct[DEFINITION]!.custom && Object.keys(struct.properties!).length <= MOST_FIELDS;
        if (isCompiled) structs.set(struct.properties!, struct);
        return tables.objectCheck(struct);
      },
    };
    checkOf(kind, linker);
    const entries: string[] = [];
    // Planning an object adds those within it.
    for (const struct of structs.values()) entries.push(this.#entry(struct, linker));
    return `{\n${entries.join('')}}`;
  }

  /** The declarations of all that `of` has referred to. */
  print(): string {
    return [...this.#factories.values()].map(({ name, code }) => `const ${name} = ${code};\n`).join('');
  }

  #entry(struct: Node, linker: Linker): string {
    const printed = { ...struct, [DEFINITION]: this.#asPrinted(struct[DEFINITION]!) };
    const inlining = inliningOf(planOf(printed, linker), linker.make);
    const { text, links, signature } = linkageOf(inlining, printed);
    if (!this.#factories.has(text)) {
      const used = new Set<number>();
      const nameOf = (value: object): string => {
        used.add(links.indexOf(value));
        return `$${links.indexOf(value)}`;
      };
      const { source } = createCompiler(() => inlining, nameOf).compile(schemaFor(printed)) as ValidateFunction;
      const code = `({ ${[...used].map((i) => `${i}: $${i}`).join(', ')} }) => ${source!.validateCode.trim()}`;
      this.#factories.set(text, { name: `compiled$${this.#factories.size}`, code });
    }
    return `  ${JSON.stringify(signature)}: ${this.#factories.get(text)!.name},\n`;
  }
}
