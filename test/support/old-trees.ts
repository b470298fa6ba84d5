/** Kustomize trees of old objects, in which `prod` builds on `base`. */
import { AUTOSCALER, DEPLOYMENT, INGRESS } from './migration.js';

export const BASE = {
  'base/kustomization.yaml': 'resources: [web.yaml, door.yaml, scaler.yaml]\n',
  'base/web.yaml': DEPLOYMENT,
  'base/door.yaml': INGRESS,
  'base/scaler.yaml': AUTOSCALER,
};

export const prod = (lines, files = {}) => ({
  ...BASE,
  'prod/kustomization.yaml': `resources: [../base]\n${lines}\n`,
  ...files,
});
const inline = (text) => `|\n${text.trimEnd().replace(/^/gm, '      ')}`;
export const targeted = (target, patch) => `patches:\n  - target: ${target}\n    patch: ${inline(patch)}`;
const strategic = (patch) => prod('patches: [{path: p.yaml}]', { 'prod/p.yaml': patch });

export const WEB = '{group: extensions, version: v1beta1, kind: Deployment, name: web}';
export const DOOR = '{group: networking.k8s.io, version: v1beta1, kind: Ingress, name: door}';
export const WEB_HEAD = 'apiVersion: extensions/v1beta1\nkind: Deployment\nmetadata: {name: web}\n';
export const DOOR_HEAD = 'apiVersion: networking.k8s.io/v1beta1\nkind: Ingress\nmetadata: {name: door}\n';
export const TEN = '- {op: replace, path: /spec/replicas, value: 10}';
export const CACHE = '- op: replace\n  path: /spec/backend/serviceName # the cache\n  value: cache\n';
const COMPONENT = 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n';
const SERVICE = 'apiVersion: v1\nkind: Service\nmetadata: {name: shop}\nspec: {ports: [{port: 8080}]}\n';
const withService = (lines, files = {}) => ({
  ...prod('', files),
  'prod/kustomization.yaml': `resources: [../base, shop.yaml]\n${lines}\n`,
  'prod/shop.yaml': SERVICE,
});
const replacement = (from, to) =>
  `- source: {kind: Service, fieldPath: '${from}'}\n  targets:\n    - select: ${DOOR}\n      fieldPaths: ['${to}']\n`;

/** All of each is migrated. */
export const FOLLOWED = {
  'a target by group and version': prod(targeted(WEB, TEN)),
  'a target by kind': prod(targeted('{kind: Ingress}', CACHE)),
  'a target by label': prod(targeted('{group: extensions, labelSelector: tier=front}', TEN)),
  'a target of two kinds': prod(targeted('{version: v1beta1}', '- {op: add, path: /metadata/labels/a, value: b}')),
  'a target by pattern': prod(targeted("{group: 'ext.*', kind: Deployment, name: 'w.*'}", TEN)),
  'a patch of JSON in one line': prod(
    `patches:\n- target: ${DOOR}\n  patch: '[{"op": "replace", "path": "/spec/backend/servicePort", "value": 81}]'`,
  ),
  'a JSON patch in a file': prod(`patches: [{path: p.yaml, target: ${DOOR}}]`, { 'prod/p.yaml': CACHE }),
  patchesJson6902: prod(`patchesJson6902: [{path: p.json, target: ${DOOR}}]`, {
    'prod/p.json': '[\n  {"op": "remove", "path": "/spec/backend"}\n]\n',
  }),
  'an added rule': prod(
    targeted(
      DOOR,
      '- op: add\n  path: /spec/rules/-\n  value:\n    http:\n      paths:\n        - backend: {serviceName: a, servicePort: web}',
    ),
  ),
  'a copy and a test': prod(
    targeted(
      DOOR,
      `- {op: test, path: /spec/backend/servicePort, value: 80}\n${CACHE}- {op: copy, from: /spec/backend/serviceName, path: /spec/rules/0/http/paths/0/backend/serviceName}`,
    ),
  ),
  "a metric's target": prod(
    targeted(
      '{version: v2beta1, kind: HorizontalPodAutoscaler}',
      '- {op: replace, path: /spec/metrics/0/resource/targetAverageUtilization, value: 50}',
    ),
  ),
  'a strategic patch in a file': strategic(
    `${WEB_HEAD}spec: {replicas: 5}\n---\n${DOOR_HEAD}spec: {backend: {serviceName: cache}}\n`,
  ),
  'a strategic patch inline': prod(
    `patchesStrategicMerge:\n  - ${inline(`${DOOR_HEAD}spec:\n  backend:\n    serviceName: cache`)}`,
  ),
  'a strategic patch with a target': prod(
    targeted(
      '{kind: Ingress}',
      'apiVersion: a/v1\nkind: Any\nmetadata: {name: any}\nspec: {backend: {servicePort: 81}}',
    ),
  ),
  'a patch that removes a field': strategic(`${DOOR_HEAD}spec: {backend: null}\n`),
  'a patch that deletes its object': strategic(`${DOOR_HEAD}$patch: delete\n`),
  'a component': prod('components: [../cached]', {
    'cached/kustomization.yaml': `${COMPONENT}${targeted(DOOR, CACHE)}\n`,
  }),
  'two overlays': prod(targeted(WEB, TEN), {
    'test/kustomization.yaml': `resources: [../base]\n${targeted(DOOR, CACHE)}\n`,
  }),
  'a prefix below the patch': prod(targeted('{group: extensions, name: old-web}', TEN), {
    'base/kustomization.yaml': `${BASE['base/kustomization.yaml']}namePrefix: old-\nnamespace: shop\n`,
  }),
  'names that kustomize follows': withService('nameSuffix: -a'),
  'a replacement': withService(
    `replacements:\n${replacement('spec.ports.0.port', 'spec.rules.*.http.paths.[path=/].backend.servicePort')}`,
  ),
  'a replacement in a file': withService('replacements: [{path: r.yaml}]', {
    'prod/r.yaml': replacement('spec.ports.0.port', 'spec.backend.servicePort'),
  }),
  'a replacement from an old field': withService(
    `replacements:\n- source: {version: v1beta1, kind: Ingress, fieldPath: spec.backend.servicePort}\n  targets: [{select: {kind: Service}, fieldPaths: [spec.ports.0.port]}]`,
  ),
  'a variable of kustomize': prod(
    'vars:\n- name: SHOP\n  objref: {apiVersion: networking.k8s.io/v1beta1, kind: Ingress, name: door}\n  fieldref: {fieldpath: spec.backend.serviceName}',
    { 'base/web.yaml': DEPLOYMENT.replace('image: nginx', "image: nginx, args: ['$(SHOP)']") },
  ),
  'a transformer': prod('transformers: [t.yaml]', {
    'prod/t.yaml': `apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\ntarget: ${DOOR}\npatch: ${inline(CACHE)}\n`,
  }),
  "a transformer's field": prod('transformers: [t.yaml]', {
    'prod/t.yaml':
      'apiVersion: builtin\nkind: PrefixTransformer\nmetadata: {name: t}\nprefix: a-\nfieldSpecs: [{kind: Ingress, path: spec/backend/serviceName}]\n',
  }),
  'common labels that make the selector': prod('', {
    'base/kustomization.yaml': `${BASE['base/kustomization.yaml']}commonLabels: {team: a}\n`,
  }),
  'a base that its overlay completes': prod(
    targeted(WEB, '- {op: add, path: /spec/template/spec/containers/0/image, value: a}'),
    {
      'base/web.yaml': DEPLOYMENT.replace(', image: nginx', ''),
    },
  ),
};

/** In each the named file stays, for a reason that names the overlay. */
export const HELD = {
  'a list that kustomize would merge, and replaced before': [
    strategic(`${WEB_HEAD}spec: {template: {spec: {containers: [{name: other, image: a}]}}}\n`),
    'base/web.yaml',
  ],
  'labels that the implied selector took in': [
    strategic(`${WEB_HEAD}spec: {template: {metadata: {labels: {env: prod}}}}\n`),
    'base/web.yaml',
  ],
  'common labels in an overlay': [prod('commonLabels: {env: prod}'), 'base/web.yaml'],
  'another strategy': [strategic(`${WEB_HEAD}spec: {strategy: {type: Recreate}}\n`), 'base/web.yaml'],
  'a port that gets a name': [strategic(`${DOOR_HEAD}spec: {backend: {servicePort: web}}\n`), 'base/door.yaml'],
  'a port that gets a variable': [
    prod(targeted(DOOR, "- {op: replace, path: /spec/backend/servicePort, value: '${PORT}'}")),
    'base/door.yaml',
  ],
  'a target that would take more': [
    prod(targeted('{group: extensions, kind: Deployment}', TEN), {
      'base/scaler.yaml': DEPLOYMENT.replace('extensions/v1beta1', 'apps/v1')
        .replace('web\n', 'new\n')
        .replace('replicas: 1', 'replicas: 1\n  selector: {matchLabels: {app: web}}'),
    }),
    'base/web.yaml',
  ],
  'a target that took nothing': [prod(targeted('{group: apps, kind: Deployment}', TEN)), 'base/web.yaml'],
  'an overlay that makes it invalid': [
    prod(targeted(WEB, '- {op: replace, path: /spec/replicas, value: -1}')),
    'base/web.yaml',
  ],
};
