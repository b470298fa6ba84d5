import { live, states } from '../../support/readiness.js';

states('a PersistentVolumeClaim', live('v1', 'PersistentVolumeClaim', { spec: { accessModes: [], resources: {} } }), [
  ['Pending', { 'status.phase': 'Pending' }, 'progressing'],
  ['Bound', { 'status.phase': 'Bound' }, 'ready'],
  ['Lost', { 'status.phase': 'Lost' }, 'failed'],
]);
