import { isObject } from '../../core/values.js';
import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { DEVICES } from '../moves.js';

const GROUP = 'resource.k8s.io';
const NO_CONTROLLERS = 'only the scheduler allocates devices from 1.32';

export const DEVICE_ALLOCATION: Conversion[] = [
  {
    kinds: DEVICES.kinds,
    from: versionsOf(GROUP, 'v1alpha1', 'v1alpha2'),
    to: versionsOf(GROUP, 'v1alpha3', 'v1beta1', 'v1beta2', 'v1'),
    convert: (object) =>
      object.refuse(
        'apiVersion',
        'unavailable-kind',
        'cannot be converted: 1.31 redesigned the API, and a claim now lists requests for the devices of a DeviceClass',
      ),
  },
  {
    kinds: ['DeviceClass', ...DEVICES.kinds],
    from: [`${GROUP}/v1alpha3`],
    to: versionsOf(GROUP, 'v1beta1', 'v1beta2', 'v1'),
    drops: {
      spec: { controller: NO_CONTROLLERS, suitableNodes: NO_CONTROLLERS },
      'spec.spec': { controller: NO_CONTROLLERS },
    },
    convert(slice) {
      for (const amount of capacitiesOf(slice)) if (!isObject(amount.get())) amount.set('', { value: amount.get() });
    },
    revert(slice) {
      for (const amount of capacitiesOf(slice)) amount.set('', amount.get('value'));
    },
  },
  {
    ...DEVICES,
    convert: removeEmptyMembers,
    revert(slice) {
      for (const device of slice.each('spec.devices[]')) device.keep('basic', {});
    },
  },
];

function capacitiesOf(slice: Draft): Draft[] {
  return slice.each('spec.devices[].basic.capacity').flatMap((all) => all.keys().map((name) => all.at([name])));
}

function removeEmptyMembers(object: Draft): void {
  for (const device of object.each('spec.devices[]')) if (device.keys('basic').length === 0) device.remove('basic');
  // Go writes `deviceClassName: ""` beside firstAvailable.
  for (const exactly of ['spec', 'spec.spec'].flatMap((spec) => object.each(`${spec}.devices.requests[].exactly`))) {
    if (exactly.keys().every((key) => !exactly.get([key]))) exactly.remove('');
  }
}
