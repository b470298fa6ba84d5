import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { INGRESS } from '../moves.js';

export const NETWORKING: Conversion[] = [
  {
    ...INGRESS,
    convert(ingress) {
      for (const path of ingress.each('spec.rules[].http.paths[]')) {
        path.keep('pathType', 'ImplementationSpecific', 'backend');
      }
      backendsOf(ingress).forEach(convertBackend);
    },
    revert(ingress) {
      for (const backend of backendsOf(ingress)) backend.move('service.port.name', 'service.port.number');
    },
  },
  {
    kinds: ['IPAddress'],
    from: ['networking.k8s.io/v1alpha1'],
    to: versionsOf('networking.k8s.io', 'v1beta1', 'v1'),
    drops: { 'spec.parentRef': { uid: 'a parent is now known by its name alone' } },
  },
];

const backendsOf = (ingress: Draft): Draft[] =>
  ['spec.defaultBackend', 'spec.rules[].http.paths[].backend'].flatMap((pattern) => ingress.each(pattern));

function convertBackend(backend: Draft): void {
  const port = backend.get('service.port.number');
  if (typeof port === 'string') backend.move('service.port.number', 'service.port.name');
  // Go writes `servicePort: 0` beside a resource.
  if (backend.isPartial || port) return;
  if (!backend.get('service.name') && !backend.get('service.port.name')) backend.remove('service');
}
