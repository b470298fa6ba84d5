import type { Container, GRPCAction, ImageVolumeSource } from 'kubeshape/input/core/v1';
import type { Strategies } from '../../model/strategy.js';

const NAME = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const HOST = String.raw`(?:[a-zA-Z\d](?:[a-zA-Z\d.-]*[a-zA-Z\d])?|\[[a-fA-F\d:]+\])(?::\d+)?`;
const DIGEST = String.raw`sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}`;
const REFERENCE = new RegExp(String.raw`^((?:${HOST}/)?${NAME}(?:/${NAME})*)(?::(\w[\w.-]{0,127}))?(?:@(${DIGEST}))?$`);

/** An image is pulled every time if it means the latest. One that cannot be read does not. */
function pullPolicyOf(image = ''): 'Always' | 'IfNotPresent' {
  const [, name, tag, digest] = (image.length < 600 && REFERENCE.exec(image)) || [];
  const whole = name?.includes('/') ? name : `library/${name}`;
  return name && whole.length <= 255 && (tag === 'latest' || !(tag ?? digest)) ? 'Always' : 'IfNotPresent';
}

export const CONTAINERS: Strategies = {
  'core/v1.{,Ephemeral}Container': {
    setDefaults(container: Container) {
      container.imagePullPolicy ??= pullPolicyOf(container.image);
    },
  },
  'core/v1.ImageVolumeSource': {
    setDefaults(source: ImageVolumeSource) {
      source.pullPolicy ??= pullPolicyOf(source.reference);
    },
  },
  'core/v1.GRPCAction': {
    setDefaults(action: GRPCAction) {
      action.service ??= '';
    },
  },
};
