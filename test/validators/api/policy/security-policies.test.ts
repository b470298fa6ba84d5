import { on, verdicts } from '../../../support/rules.js';

const any = () => ({ rule: 'RunAsAny' });
const policy = {
  apiVersion: 'policy/v1beta1',
  kind: 'PodSecurityPolicy',
  metadata: { name: 'restricted' },
  spec: { runAsUser: any(), seLinux: any(), fsGroup: any(), supplementalGroups: any() },
};
const OK = 'warns deprecated apiVersion';
const SECCOMP = 'seccomp.security.alpha.kubernetes.io/allowedProfileNames';
const APP_ARMOR = 'apparmor.security.beta.kubernetes.io/allowedProfileNames';
const ranges = [{ min: 1, max: 1 }];
const sysctls = (allowed, forbidden) => ({ 'spec.allowedUnsafeSysctls': allowed, 'spec.forbiddenSysctls': forbidden });
const drops = (field, granted) => ({ 'spec.requiredDropCapabilities': ['KILL'], [`spec.${field}`]: [granted] });
const classes = (allowedRuntimeClassNames, defaultRuntimeClassName?) => ({
  'spec.runtimeClass': { allowedRuntimeClassNames, defaultRuntimeClassName },
});

const rows = [
  ['that allows any user', {}, OK],
  ['without a rule', { 'spec.fsGroup': {} }, 'required spec.fsGroup.rule'],
  ['with a range', { 'spec.runAsGroup': { rule: 'MustRunAs', ranges } }, OK],
  ['without the range it needs', { 'spec.runAsGroup': { rule: 'MayRunAs' } }, 'required spec.runAsGroup.ranges'],
  [
    'with a range it cannot use',
    { 'spec.runAsGroup': { rule: 'RunAsAny', ranges } },
    'forbidden spec.runAsGroup.ranges',
  ],
  ['with a falling range', { 'spec.runAsUser.ranges': [{ min: 2, max: 1 }] }, 'range spec.runAsUser.ranges[0].min'],
  ['that drops one capability and adds another', drops('defaultAddCapabilities', 'CHOWN'), OK],
  ['that drops and adds the same', drops('defaultAddCapabilities', 'KILL'), 'invalid spec.defaultAddCapabilities[0]'],
  ['that drops one and allows all', drops('allowedCapabilities', '*'), 'forbidden spec.requiredDropCapabilities'],
  ['that escalates by default', { 'spec.defaultAllowPrivilegeEscalation': true }, OK],
  [
    'that also forbids it',
    { 'spec.defaultAllowPrivilegeEscalation': true, 'spec.allowPrivilegeEscalation': false },
    'invalid spec.defaultAllowPrivilegeEscalation',
  ],
  ['with separate sysctls', sysctls(['kernel.msg*'], ['kernel.shm*', 'kernel.ms']), OK],
  ['that forbids what it allows', sysctls(['kernel.msgmax'], ['kernel.*']), 'invalid spec.allowedUnsafeSysctls[0]'],
  ['that allows what it forbids', sysctls(['net.*'], ['net.core.*']), 'invalid spec.forbiddenSysctls[0]'],
  ['with one sysctl in both lists', sysctls(['net.*'], ['net.*']), 'invalid spec.allowedUnsafeSysctls[0]'],
  ['with a sysctl beside all', sysctls([], ['*', 'a']), 'invalid spec.forbiddenSysctls'],
  ['with a star inside a sysctl', sysctls(['*.a'], []), 'format spec.allowedUnsafeSysctls[0]'],
  ['with a default among all classes', classes(['*'], 'kata'), OK],
  [
    'with a default that is not allowed',
    classes(['gvisor'], 'kata'),
    'invalid spec.runtimeClass.defaultRuntimeClassName',
  ],
  ['with a class beside all', classes(['*', 'kata']), 'invalid spec.runtimeClass.allowedRuntimeClassNames'],
  [
    'with a path that climbs',
    { 'spec.allowedHostPaths': [{ pathPrefix: '/a/..' }] },
    'format spec.allowedHostPaths[0].pathPrefix',
  ],
  ['with an unknown volume type', { 'spec.volumes': ['configmap'] }, 'enum spec.volumes[0]'],
  ['with ephemeral volumes', { 'spec.volumes': ['ephemeral'] }, 'ok', on(19)],
  ['with them before 1.19', { 'spec.volumes': ['ephemeral'] }, 'enum spec.volumes[0]', on(18)],
  ['with any seccomp profile', { 'metadata.annotations': { [SECCOMP]: 'runtime/default,*' } }, OK],
  [
    'with any AppArmor profile',
    { 'metadata.annotations': { [APP_ARMOR]: '*' } },
    `format metadata.annotations[${APP_ARMOR}]`,
  ],
];

verdicts(
  'a PodSecurityPolicy',
  policy,
  rows.map(([name, changes, expected, options = on(21)]) => [name, changes, expected, options]),
);
