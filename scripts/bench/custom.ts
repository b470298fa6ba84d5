/** Custom resources, beside stock ajv and kubeconform on the same CRD. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv, type ValidateFunction } from 'ajv';
import { createValidator } from 'kubeshape/crd';
import type { CustomResourceDefinition } from 'kubeshape/input/apiextensions/v1';
import type { KubernetesObject } from '../compare/client.js';
import { documentsOf, race } from './command.js';
import { alternating, perObject, print, ratio } from './measure.js';

const withoutCel = <T>(value: T): T =>
  JSON.parse(
    JSON.stringify(value, (key, member: unknown) => (key === 'x-kubernetes-validations' ? undefined : member)),
  ) as T;

/** In ajv's dialect, and refusing unknown fields as the server and kubeconform's converted schemas do. */
const strict = (schema: unknown): object =>
  JSON.parse(JSON.stringify(schema), (key, member: Record<string, unknown> | boolean | null) => {
    if (typeof member === 'boolean') return key.startsWith('exclusiveM') ? undefined : member;
    return member?.['type'] === 'object' && member['properties'] ? { ...member, additionalProperties: false } : member;
  }) as object;

/** A CRD's patterns are RE2, which JavaScript cannot always read. */
function compiled(schema: object): ValidateFunction | undefined {
  try {
    return new Ajv({ strict: false, validateFormats: false }).compile(schema);
  } catch {
    return undefined;
  }
}

/** Takes the custom kind of which there are the most objects. */
export async function benchCustom(
  objects: KubernetesObject[],
  crds: CustomResourceDefinition[],
  scratch: string,
  racing: boolean,
): Promise<void> {
  const groups = crds.flatMap((crd) =>
    crd.spec.versions.map(({ name, schema }) => {
      const own = objects.filter(
        ({ apiVersion, kind }) => apiVersion === `${crd.spec.group}/${name}` && kind === crd.spec.names.kind,
      );
      const { properties, ...root } = schema?.openAPIV3Schema ?? {};
      const whole = { ...root, properties: { apiVersion: {}, kind: {}, metadata: {}, ...properties } };
      return { crd, version: name, schema: strict(whole), own };
    }),
  );
  const usable = groups
    .sort((a, b) => b.own.length - a.own.length)
    .find((group) => group.own.some((object) => compiled(group.schema)?.(object)));
  if (!usable) throw new Error('there is no custom resource that stock ajv accepts');
  const { crd, version, schema, own } = usable;
  const { kind } = crd.spec.names;
  const [whole, plain] = await Promise.all([crd, withoutCel(crd)].map((one) => createValidator({ crds: [one] })));
  const stock = compiled(schema)!;
  const valid = own.filter((object) => whole!.validate(object).ok && stock(object));
  const time = alternating({
    stock: perObject(valid, (object) => stock(object)),
    schema: perObject(valid, (object) => plain!.validate(object).ok),
    cel: perObject(valid, (object) => whole!.validate(object).ok),
  });
  console.log(`${valid.length} ${kind}s, each`);
  print('stock ajv', `${time.stock.toFixed(2)} µs`);
  print(
    'schema, defaults and metadata',
    `${time.schema.toFixed(2)} µs, ${ratio(time.stock, time.schema)} as fast as stock ajv`,
  );
  print('with CEL', `${time.cel.toFixed(0)} µs`);

  const [stream, definition, schemas] = ['custom.yaml', 'crd.json', 'schemas'].map((name) => join(scratch, name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(stream, documentsOf(valid, 10_000_000).join(''));
  writeFileSync(definition, JSON.stringify(crd));
  mkdirSync(schemas);
  writeFileSync(
    join(schemas, `${kind.toLowerCase()}-${crd.spec.group.split('.')[0]}-${version}.json`),
    JSON.stringify(schema),
  );
  race(`the command on 10 MB, with CEL${racing ? ', against kubeconform' : ''}`, stream, racing ? schemas : undefined, [
    '--crd',
    definition,
  ]);
}
