import { pod, templateVerdicts } from '../../../support/pods.js';
import { on, verdicts } from '../../../support/rules.js';

const MIRROR = 'kubernetes.io/config.mirror';
const COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';
const SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const APPARMOR = 'container.apparmor.security.beta.kubernetes.io/app';

const note = (key, value) => ({ 'metadata.annotations': { [key]: value } });
const at = (key) => `metadata.annotations[${key}]`;
const seccomp = { 'spec.securityContext.seccompProfile.type': 'RuntimeDefault' };
const podAppArmor = { 'spec.securityContext.appArmorProfile.type': 'RuntimeDefault' };
const appArmor = { 'spec.containers.0.securityContext.appArmorProfile': { type: 'Localhost', localhostProfile: 'a' } };
const mismatch = 'forbidden spec.containers[0].securityContext.appArmorProfile';

verdicts('pod annotations', pod, [
  ['a mirror pod on a node', { ...note(MIRROR, ''), 'spec.nodeName': 'a' }, 'ok'],
  ['a mirror pod on no node', note(MIRROR, ''), `invalid ${at(MIRROR)}`],
  ['the lowest cost', note(COST, '-2147483648'), 'ok'],
  ['a cost too high', note(COST, '2147483648'), `invalid ${at(COST)}`],
  ['a cost with a sign', note(COST, '+1'), `invalid ${at(COST)}`, on(22)],
  ['a cost before its gate', note(COST, '+1'), 'ok', on(21)],
  ['tolerations in any case', note(TOLERATIONS, '[{"Key":"a","value":null,"other":1}]'), 'ok'],
  ['null for tolerations', note(TOLERATIONS, 'null'), 'ok'],
  ['tolerations that are no JSON', note(TOLERATIONS, '['), `invalid ${at(TOLERATIONS)}`],
  ['a toleration of the wrong type', note(TOLERATIONS, '[{"key":1}]'), `invalid ${at(TOLERATIONS)}`],
  ['an unsound toleration', note(TOLERATIONS, '[{"key":"a","effect":"No"}]'), `enum ${at(TOLERATIONS)}[0].effect`],
  ['a seccomp profile, before the field', note(SECCOMP, 'localhost/a'), 'ok', on(18)],
  ['a seccomp profile that climbs', note(SECCOMP, 'localhost/../a'), `format ${at(SECCOMP)}`],
  [
    'a seccomp profile like the field',
    { ...note(SECCOMP, 'docker/default'), ...seccomp },
    `warns deprecated ${at(SECCOMP)}`,
  ],
  [
    'a seccomp profile unlike the field',
    { ...note(SECCOMP, 'unconfined'), ...seccomp },
    'forbidden spec.securityContext.seccompProfile',
  ],
  ['an AppArmor profile, before the field', note(APPARMOR, 'unconfined'), 'ok', on(29)],
  ['an unknown AppArmor profile', note(APPARMOR, 'strict'), `format ${at(APPARMOR)}`],
  ['an AppArmor profile for no container', note(`${APPARMOR}s`, 'unconfined'), `not-found ${at(`${APPARMOR}s`)}`],
  [
    'an AppArmor profile like the field',
    { ...note(APPARMOR, 'localhost/a'), ...appArmor },
    `warns deprecated ${at(APPARMOR)}`,
  ],
  ['an AppArmor profile unlike the field', { ...note(APPARMOR, 'localhost/b'), ...appArmor }, mismatch],
  [
    "an AppArmor profile over the Pod's",
    { ...note(APPARMOR, 'unconfined'), ...podAppArmor },
    `warns deprecated ${at(APPARMOR)}`,
  ],
  ["an empty AppArmor profile over the Pod's", { ...note(APPARMOR, ''), ...podAppArmor }, mismatch],
]);

templateVerdicts('template annotations', [
  ["an AppArmor profile over the pod's", { ...note(APPARMOR, 'unconfined'), ...podAppArmor }, mismatch],
  ['a cost with a sign', note(COST, '+1'), `invalid ${at(COST)}`],
]);
