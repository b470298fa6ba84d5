/** Gives a claim that names no StorageClass the default one. */
import type { PersistentVolumeClaim } from 'kubeshape/input/core/v1';
import { storageClassOf } from '../../api/volume/strategy.js';
import { STORAGE_CLASSES } from '../registry.js';
import { defaultClassOf } from './default-class.js';
import { objectOf, type Plugin } from './plugin.js';

const IS_DEFAULT = ['storageclass.kubernetes.io/is-default-class', 'storageclass.beta.kubernetes.io/is-default-class'];

export const defaultStorageClass: Plugin = {
  name: 'DefaultStorageClass',
  kinds: ['PersistentVolumeClaim'],
  operations: ['CREATE'],
  mutate(write) {
    const claim = objectOf<PersistentVolumeClaim>(write);
    if (storageClassOf(claim) === undefined)
      claim.spec.storageClassName = defaultClassOf(write, STORAGE_CLASSES, IS_DEFAULT);
  },
};
