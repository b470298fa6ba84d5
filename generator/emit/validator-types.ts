/** Declares the validators of a module, be they shipped or generated for a user. */
import { type Definition, type Field, moduleOf, nameOf, SHAPES, type Shape } from '../../validators/model/schema.js';
import { sideOf, typeName } from './declarations.js';
import { definitionHover } from './hover.js';
import { exportName, HEADER, Imports } from './layout.js';

const INTERFACES = { input: 'InputValidator', patch: 'PatchValidator', output: 'Validator' };

/** The field that a kind's status subresource writes. */
export const statusOf = ({ kind, properties }: Definition): Field | undefined =>
  kind?.hasStatus ? properties['status'] : undefined;

/** `interfaces` is where the declarations find the interfaces of validators. */
export function declareValidators(definitions: Definition[], interfaces: string): string {
  const imports = new Imports();
  const of = (name: string, ...parameters: unknown[]): string =>
    `${imports.of(interfaces)}.${name}<${parameters.join(', ')}>`;
  const typeOf = (id: string, shape: Shape): string =>
    `${imports.of(`../../${sideOf(shape)}/${moduleOf(id)}.js`)}.${typeName(id, shape)}`;

  function validatorType(definition: Definition, shape: Shape): string {
    const { id, kind } = definition;
    const name = exportName(id, shape);
    if (!kind) return of('PartValidator', name);
    const status = shape === 'input' && statusOf(definition);
    const statusType = status && (status.$ref ? typeOf(status.$ref, 'patch') : 'unknown');
    const parts = [
      shape === 'input' ? of(INTERFACES[shape], name, typeOf(id, 'output')) : of(INTERFACES[shape], name),
      kind.plural && of('Stored', JSON.stringify(kind.plural), !!kind.namespaced),
      statusType && of('WithStatus', of('StatusPatch', `${nameOf(id)}Patch`, statusType)),
    ];
    return parts.filter(Boolean).join(' & ');
  }

  const lines = definitions.flatMap((definition) =>
    (definition.kind ? SHAPES : (['input'] as const)).map((shape) => {
      const name = exportName(definition.id, shape);
      const type = `export type ${name} = ${typeOf(definition.id, shape)};\n`;
      return `${type}${definition.kind ? definitionHover(definition) : ''}export declare const ${name}: ${validatorType(definition, shape)};\n`;
    }),
  );
  return `${HEADER}${imports.print('import type')}\n${lines.join('')}`;
}
