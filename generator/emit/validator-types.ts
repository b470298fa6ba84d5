/** Declares the validators of a module, be they shipped or generated for a user. */
import {
  type Definition,
  type Field,
  type Model,
  moduleOf,
  nameOf,
  SHAPES,
  type Shape,
} from '../../validators/model/schema.js';
import { definitionHover } from './hover.js';
import { exportName, HEADER, Imports, sideOf, typeName } from './layout.js';
import { parametersOf, placesOfObjects } from './parameters.js';

const INTERFACES = { input: 'InputValidator', patch: 'PatchValidator', output: 'Validator' };

/** The field that a kind's status subresource writes. */
export const statusOf = ({ kind, properties }: Definition): Field | undefined =>
  kind?.hasStatus ? properties['status'] : undefined;

/** `interfaces` is where the declarations find the interfaces of validators. */
export function declareValidators(model: Model, definitions: Definition[], interfaces: string): string {
  const imports = new Imports();
  const of = (name: string, ...parameters: unknown[]): string =>
    `${imports.of(interfaces)}.${name}<${parameters.join(', ')}>`;
  const typeOf = (id: string, shape: Shape): string =>
    `${imports.of(`../../${sideOf(shape)}/${moduleOf(id)}.js`)}.${typeName(id, shape)}`;

  /** TypeScript has no way to pass a generic type, so this cannot be an interface. */
  const holderType = (name: string): string => `{
  /** The validator of one that holds objects of these kinds. Only their structure is checked. */
  of<Kinds extends readonly ${of('Validator', `${imports.of(interfaces)}.TypeMeta`)}[]>(...kinds: Kinds): ${of('PartValidator', `${name}<${of('Infer', 'Kinds[number]')}>`)};
}`;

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
      placesOfObjects(model, id).length > 0 && holderType(name),
    ];
    return parts.filter(Boolean).join(' & ');
  }

  const lines = definitions.flatMap((definition) =>
    (definition.kind ? SHAPES : (['input'] as const)).map((shape) => {
      const name = exportName(definition.id, shape);
      const { declared, passed } = parametersOf(model, definition.id);
      const type = `export type ${name}${declared} = ${typeOf(definition.id, shape)}${passed};\n`;
      return `${type}${definition.kind ? definitionHover(definition) : ''}export declare const ${name}: ${validatorType(definition, shape)};\n`;
    }),
  );
  return `${HEADER}${imports.print('import type')}\n${lines.join('')}`;
}
