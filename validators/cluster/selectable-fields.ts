/** The fields that a field selector can name. */
import type { Resource } from './resource.js';

interface SelectableField {
  /** The first of these that is set counts. */
  paths: string[][];
  /** What an absent field reads as. */
  zero: string;
}

/** A label is the path of its field. Where it is not, or the field is no string, that is said beside it. */
type Label = string | { label: string; paths?: string[]; zero?: string };

const REFERENCE = ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'];

const BUILT_IN: Record<string, Label[]> = {
  Pod: [
    'spec.nodeName',
    'spec.restartPolicy',
    'spec.schedulerName',
    'spec.serviceAccountName',
    { label: 'spec.hostNetwork', zero: 'false' },
    { label: 'spec.host', paths: ['spec.nodeName'] },
    'status.phase',
    'status.podIP',
    'status.nominatedNodeName',
  ],
  Event: [
    ...REFERENCE.map((name) => `involvedObject.${name}`),
    'reason',
    'reportingComponent',
    { label: 'source', paths: ['source.component', 'reportingComponent'] },
    'type',
  ],
  'Event.events.k8s.io': [...REFERENCE.map((name) => `regarding.${name}`), 'reason', 'reportingController', 'type'],
  Namespace: ['status.phase'],
  Node: [{ label: 'spec.unschedulable', zero: 'false' }],
  ReplicationController: [{ label: 'status.replicas', zero: '0' }],
  Secret: ['type'],
  Service: ['spec.clusterIP', 'spec.type'],
  'Job.batch': [{ label: 'status.successful', paths: ['status.succeeded'], zero: '0' }],
  'CertificateSigningRequest.certificates.k8s.io': ['spec.signerName'],
  'ClusterTrustBundle.certificates.k8s.io': ['spec.signerName'],
  'ResourceSlice.resource.k8s.io': ['spec.nodeName', 'spec.driver'],
};

export function selectableFieldsOf({ kind, group, version, crd, isCustom }: Resource): Map<string, SelectableField> {
  const declared = crd?.spec.versions?.find(({ name }) => name === version)?.selectableFields;
  const own = isCustom
    ? declared?.map(({ jsonPath }) => jsonPath.slice(1))
    : BUILT_IN[group ? `${kind}.${group}` : kind];
  return new Map(
    ['metadata.name', 'metadata.namespace', ...(own ?? [])].map((one) => {
      const { label, paths = [label], zero = '' } = typeof one === 'string' ? { label: one } : one;
      return [label, { paths: paths.map((path) => path.split('.')), zero }];
    }),
  );
}
