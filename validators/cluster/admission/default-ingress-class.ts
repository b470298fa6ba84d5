/** Gives an Ingress that names no IngressClass the default one. */
import type { Ingress } from 'kubeshape/input/networking/v1';
import { builtIn } from '../registry.js';
import { defaultClassOf } from './default-class.js';
import { objectOf, type Plugin } from './plugin.js';

const INGRESS_CLASSES = builtIn('networking.k8s.io/v1', 'IngressClass');
const IS_DEFAULT = ['ingressclass.kubernetes.io/is-default-class'];

export const defaultIngressClass: Plugin = {
  name: 'DefaultIngressClass',
  kinds: ['Ingress'],
  operations: ['CREATE'],
  mutate(write) {
    const { metadata, spec } = objectOf<Ingress>(write);
    if (metadata.annotations?.['kubernetes.io/ingress.class'] !== undefined) return;
    spec.ingressClassName ??= defaultClassOf(write, INGRESS_CLASSES, IS_DEFAULT);
  },
};
