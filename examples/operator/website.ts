/** The operator's own kind. `Website.crd` is the manifest to apply. */
import { Type } from '@sinclair/typebox';
import { defineCrd } from 'kubeshape/compile';
import { ResourceRequirements } from 'kubeshape/schemas/core/v1';
import type { Infer } from 'kubeshape/validators';

export const Website = defineCrd({
  apiVersion: 'web.example.com/v1',
  kind: 'Website',
  plural: 'websites',
  spec: Type.Object({
    host: Type.String({ 'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'cannot be changed' }] }),
    image: Type.String({ minLength: 1 }),
    replicas: Type.Integer({ minimum: 0, default: 1 }),
    resources: Type.Optional(ResourceRequirements),
  }),
  status: Type.Object({ ready: Type.Boolean(), reason: Type.String() }),
  printerColumns: [{ name: 'Ready', type: 'boolean', jsonPath: '.status.ready' }],
});

export type LiveWebsite = Infer<typeof Website.output>;
