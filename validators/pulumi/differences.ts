/** Where Pulumi's types are narrower than the server's, beside quantities. Both are by the id of a definition. */

const BACKEND = ['serviceName', 'servicePort'] as const;

/** Fields that Pulumi requires and the server does not. */
export const NEEDED = {
  'core/v1.ProjectedVolumeSource': ['sources'],
  'core/v1.ScaleIOPersistentVolumeSource': ['secretRef'],
  'core/v1.ScaleIOVolumeSource': ['secretRef'],
  'meta/v1.UncheckedLabelSelectorRequirement': ['key', 'operator'],
  'extensions/v1beta1.IngressBackend': BACKEND,
  'networking/v1beta1.IngressBackend': BACKEND,
} as const;

/** Fields that mean nothing in their place. */
export const DROPPED = { 'core/v1.NestedPersistentVolumeClaim': ['apiVersion', 'kind', 'status'] } as const;
