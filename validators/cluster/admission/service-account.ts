/** Gives a Pod its ServiceAccount, with that account's token and image pull secrets. */
import type { Pod, PodSpec, ServiceAccount, Volume } from 'kubeshape/input/core/v1';
import { generatedName } from '../../api/meta/updates.js';
import { MIRROR } from '../../api/pod/annotations.js';
import { containersOf } from '../../api/pod/defaults.js';
import type { Report, Step } from '../../core/report.js';
import { deepCopy, isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { DEFAULT_SERVICE_ACCOUNT } from '../controllers/service-accounts.js';
import { SERVICE_ACCOUNTS } from '../registry.js';
import type { Write } from '../write.js';
import { objectOf, type Plugin } from './plugin.js';

const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const TOKEN_VOLUME = 'kube-api-access-';
/** Before this release the token came from a Secret, which a controller made. */
const PROJECTED_TOKENS = 21;
const ENFORCE_MOUNTABLE = 'kubernetes.io/enforce-mountable-secrets';

const isMirror = ({ metadata }: Pod): boolean => metadata.annotations?.[MIRROR] !== undefined;

const accountOf = ({ storage, namespace }: Write, { serviceAccountName = '' }: PodSpec): ServiceAccount | undefined =>
  storage.get<ServiceAccount>(SERVICE_ACCOUNTS, namespace, serviceAccountName);

function mutate(write: Write): void {
  const pod = objectOf<Pod>(write);
  if (isMirror(pod)) return write.run.in('spec', pod.spec, usesNoCredentials);
  const { spec } = pod;
  const name = (spec.serviceAccountName ??= DEFAULT_SERVICE_ACCOUNT);
  const account = accountOf(write, spec);
  // Every namespace has the default account, even one that is only assumed to exist.
  if (!account && !write.isPartial && name !== DEFAULT_SERVICE_ACCOUNT) {
    const known = write.storage.list(SERVICE_ACCOUNTS, write.namespace).map(({ metadata }) => metadata.name);
    return write.run.notFound(['spec', 'serviceAccountName'], 'ServiceAccount', name, known);
  }
  const automounts = spec.automountServiceAccountToken ?? account?.automountServiceAccountToken ?? true;
  if (automounts && write.run.minor >= PROJECTED_TOKENS) mountToken(spec);
  if (account?.imagePullSecrets) spec.imagePullSecrets ??= deepCopy(account.imagePullSecrets);
}

function mountToken(spec: PodSpec): void {
  const existing = spec.volumes?.find(({ name }) => name.startsWith(TOKEN_VOLUME));
  const name = existing?.name ?? generatedName(TOKEN_VOLUME);
  const lacking = containersOf(spec).filter(
    (one) => !one.volumeMounts?.some(({ mountPath }) => mountPath === TOKEN_PATH),
  );
  for (const container of lacking)
    (container.volumeMounts ??= []).push({ name, readOnly: true, mountPath: TOKEN_PATH });
  if (!existing && lacking.length > 0) (spec.volumes ??= []).push(tokenVolume(name));
}

function tokenVolume(name: string): Volume {
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    { downwardAPI: { items: [{ path: 'namespace', fieldRef: { fieldPath: 'metadata.namespace' } }] } },
  ];
  return { name, projected: { sources } };
}

function validate(write: Write): void {
  const pod = objectOf<Pod>(write);
  const account = accountOf(write, pod.spec);
  if (/^(?:1|t|T|true|True|TRUE)$/.test(account?.metadata.annotations?.[ENFORCE_MOUNTABLE] ?? '')) {
    write.run.in('spec', pod.spec, usesOnlyMountableSecrets, account!);
  }
}

/** The fields by which a Pod names a Secret or asks for a token. */
const CREDENTIALS = /^(?:secret|secretRef|secretKeyRef|nodePublishSecretRef|secretName|serviceAccountToken)$/;

function usesNoCredentials(spec: PodSpec, at: Report): void {
  const refuse = (where: Step[]): void => at.forbidden(where, 'cannot be set on a mirror pod');
  function search(value: unknown, steps: Step[]): void {
    if (Array.isArray(value)) return value.forEach((item, i) => search(item, [...steps, i]));
    for (const [key, member] of isObject(value) ? Object.entries(value) : []) {
      if (CREDENTIALS.test(key) && (isObject(member) || steps.at(-1) === 'azureFile')) refuse([...steps, key]);
      else search(member, [...steps, key]);
    }
  }
  for (const name of ['serviceAccountName', 'imagePullSecrets'] as const) if (spec[name]) refuse([name]);
  search(spec, []);
}

function usesOnlyMountableSecrets(spec: PodSpec, at: Report, account: ServiceAccount): void {
  function isListed(where: Step[], name: string | undefined, list: 'secrets' | 'imagePullSecrets' = 'secrets'): void {
    if (account[list]?.some((secret) => secret.name === name)) return;
    at.forbidden(where, `must be among the \`${list}\` of the ServiceAccount ${show(account.metadata.name)}`);
  }
  at.each('volumes', spec.volumes, ({ secret }) => secret && isListed(['secret', 'secretName'], secret.secretName));
  at.each('imagePullSecrets', spec.imagePullSecrets, ({ name }) => isListed(['name'], name, 'imagePullSecrets'));
  for (const list of ['initContainers', 'containers'] as const) {
    at.each(list, spec[list], ({ env, envFrom }) => {
      at.each(
        'env',
        env,
        ({ valueFrom: { secretKeyRef: ref } = {} }) => ref && isListed(['valueFrom', 'secretKeyRef', 'name'], ref.name),
      );
      at.each('envFrom', envFrom, ({ secretRef: ref }) => ref && isListed(['secretRef', 'name'], ref.name));
    });
  }
}

export const serviceAccount: Plugin = {
  name: 'ServiceAccount',
  kinds: ['Pod'],
  operations: ['CREATE'],
  mutate,
  validate,
};
