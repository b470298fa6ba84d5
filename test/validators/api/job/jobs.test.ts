import { on, verdicts } from '../../../support/rules.js';
import { asPatch, job, named } from '../../../support/workloads.js';

const RESTART = 'spec.template.spec.restartPolicy';
const LABELS = 'spec.template.metadata.labels';
const PREFIXED = 'batch.kubernetes.io/job-name';
const indexed = (spec = {}) => ({ spec: { ...job.spec, completionMode: 'Indexed', ...spec } });
const vast = { completions: 100_001, backoffLimitPerIndex: 0, maxFailedIndexes: 10_000, parallelism: 10_000 };
const manual = { 'spec.manualSelector': true, 'spec.selector.matchLabels.app': 'task' };

verdicts('the pods of a Job', job, [
  ['OnFailure', { [RESTART]: 'OnFailure' }, 'ok'],
  ['Always', { [RESTART]: 'Always' }, `enum ${RESTART}`],
  ['no restartPolicy', { [RESTART]: undefined }, `required ${RESTART}`],
  ['a deadline of 0', { 'spec.activeDeadlineSeconds': 0 }, 'ok'],
  ['a negative backoffLimit', { 'spec.backoffLimit': -1 }, 'range spec.backoffLimit'],
  [
    'a mount without a volume',
    { 'spec.template.spec.containers.0.volumeMounts': [{ name: 'data', mountPath: '/data' }] },
    'not-found spec.template.spec.containers[0].volumeMounts[0].name',
  ],
  ['a manager', { 'spec.managedBy': 'example.com/queue' }, 'ok'],
  ['a manager without a domain', { 'spec.managedBy': 'queue' }, 'format spec.managedBy', on(32)],
  ['the same while it is dropped', { 'spec.managedBy': 'queue' }, 'warns ignored spec.managedBy', on(31)],
]);

verdicts('a patch of a Job', named(job), [
  ['without a restartPolicy', { 'spec.template.spec.nodeSelector.disk': 'ssd' }, 'ok', asPatch],
  ['with Always', { [RESTART]: 'Always' }, `enum ${RESTART}`, asPatch],
]);

verdicts('what a Job selects', job, [
  ['labels of its own', { [LABELS]: { app: 'task' } }, 'ok'],
  ['a selector of its own', { ...manual, [LABELS]: { app: 'task' } }, 'ok'],
  [
    'the same without manualSelector',
    { ...manual, 'spec.manualSelector': false, [LABELS]: { app: 'task' } },
    'invalid spec.selector',
  ],
  ['a manual selector that misses', manual, `invalid ${LABELS}`],
  ['a manual selector that is empty', { 'spec.manualSelector': true, 'spec.selector': {} }, 'ok'],
  ['a manual selector that is missing', { 'spec.manualSelector': true }, 'required spec.selector'],
  ['a selector of its name', { 'spec.selector.matchLabels.job-name': 'task' }, 'ok'],
  [
    'a selector that its own labels defeat',
    { 'spec.selector.matchExpressions': [{ key: 'app', operator: 'DoesNotExist' }], [LABELS]: { app: 'task' } },
    `invalid ${LABELS}`,
  ],
  ['its name as job-name', { [LABELS]: { 'job-name': 'task' } }, 'ok'],
  ['another job-name', { [LABELS]: { 'job-name': 'other' } }, `invalid ${LABELS}[job-name]`],
  ['the uid of an exported Job', { [LABELS]: { 'controller-uid': 'abc' } }, `invalid ${LABELS}[controller-uid]`],
  ['a prefixed label before 1.27', { [LABELS]: { [PREFIXED]: 'other' } }, 'ok', on(26)],
  ['a prefixed label from 1.27', { [LABELS]: { [PREFIXED]: 'other' } }, `invalid ${LABELS}[${PREFIXED}]`, on(27)],
]);

verdicts('the name of a Job', job, [
  ['of 63 characters', { 'metadata.name': 'a'.repeat(63) }, 'ok'],
  ['of 64', { 'metadata.name': 'a'.repeat(64) }, 'too-long metadata.name'],
  [
    'of 64 with a manual selector',
    { 'metadata.name': 'a'.repeat(64), ...manual, [LABELS]: { app: 'task' } },
    'warns suspicious metadata.name',
  ],
  ['with room for its last index', { ...indexed({ completions: 10 }), 'metadata.name': 'a'.repeat(61) }, 'ok'],
  ['without', { ...indexed({ completions: 11 }), 'metadata.name': 'a'.repeat(61) }, 'format metadata.name'],
  ['generated without', { ...indexed(), metadata: { generateName: 'a'.repeat(57) } }, 'format metadata.name'],
  ['with a dot and indexes', { ...indexed(), 'metadata.name': 'a.b' }, 'format metadata.name', on(22)],
  [
    'the same while indexes are dropped',
    { ...indexed(), 'metadata.name': 'a.b' },
    'warns ignored spec.completionMode',
    on(21),
  ],
]);

verdicts('the indexes of a Job', job, [
  ['one by default', indexed(), 'ok'],
  ['no default beside parallelism', indexed({ parallelism: 2 }), 'required spec.completions'],
  ['the most at once', indexed({ completions: 1, parallelism: 100_000 }), 'ok'],
  ['more at once', indexed({ completions: 1, parallelism: 100_001 }), 'range spec.parallelism'],
  ['a limit per index without indexes', { 'spec.backoffLimitPerIndex': 1 }, 'forbidden spec.backoffLimitPerIndex'],
  ['failures without a limit per index', indexed({ maxFailedIndexes: 1 }), 'required spec.backoffLimitPerIndex'],
  ['as many failures as indexes', indexed({ backoffLimitPerIndex: 1, maxFailedIndexes: 1 }), 'ok'],
  ['more failures', indexed({ backoffLimitPerIndex: 1, maxFailedIndexes: 2 }), 'range spec.maxFailedIndexes'],
  ['very many', indexed(vast), 'ok'],
  [
    'very many, unbounded failures',
    indexed({ ...vast, maxFailedIndexes: undefined }),
    'required spec.maxFailedIndexes',
  ],
  ['very many, too many failures', indexed({ ...vast, maxFailedIndexes: 10_001 }), 'range spec.maxFailedIndexes'],
  ['very many, too many at once', indexed({ ...vast, parallelism: 10_001 }), 'range spec.parallelism'],
]);
