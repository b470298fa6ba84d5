/** Gives a Pod the priority of its PriorityClass, allows only one class to be the default, and keeps the system's classes. */
import type { Pod } from 'kubeshape/input/core/v1';
import type { PriorityClass } from 'kubeshape/input/scheduling/v1';
import { show } from '../../core/wording.js';
import { PRIORITY_CLASSES } from '../registry.js';
import type { Write } from '../write.js';
import { objectOf, oldObjectOf, type Plugin } from './plugin.js';

/** Before this release Pods have no `preemptionPolicy` by default. */
const PREEMPTION_POLICIES = 19;

const classesOf = ({ storage }: Write): PriorityClass[] => storage.list<PriorityClass>(PRIORITY_CLASSES);

/** Of several defaults, the lowest counts. */
const defaultClassOf = (write: Write): PriorityClass | undefined =>
  classesOf(write)
    .filter(({ globalDefault }) => globalDefault)
    .sort((a, b) => (a.value ?? 0) - (b.value ?? 0))[0];

function mutate(write: Write): void {
  if (write.resource.kind !== 'Pod' || write.operation === 'DELETE') return;
  const { spec } = objectOf<Pod>(write);
  const old = oldObjectOf<Pod>(write)?.spec;
  if (old) {
    spec.priority ??= old.priority;
    spec.preemptionPolicy ??= old.preemptionPolicy;
    return;
  }
  const { run, storage, isPartial } = write;
  const name = spec.priorityClassName;
  const found = name ? storage.get<PriorityClass>(PRIORITY_CLASSES, '', name) : defaultClassOf(write);
  if (!found && isPartial && (name ?? spec.priority ?? spec.preemptionPolicy) !== undefined) return;
  if (!found && name) {
    const known = classesOf(write).map(({ metadata }) => metadata.name!);
    return run.notFound(['spec', 'priorityClassName'], 'PriorityClass', name, known);
  }
  const { value: priority = 0, preemptionPolicy = 'PreemptLowerPriority' } = found ?? {};
  const computed = { priority, ...(run.minor >= PREEMPTION_POLICIES && { preemptionPolicy }) };
  for (const [field, value] of Object.entries(computed)) {
    if ((spec[field as keyof typeof computed] ?? value) === value) continue;
    run.forbidden(
      ['spec', field],
      `must be left out or be ${show(value)}, since it follows from \`priorityClassName\``,
    );
  }
  Object.assign(spec, computed, found && { priorityClassName: found.metadata.name });
}

function validate(write: Write): void {
  if (write.resource.kind !== 'PriorityClass') return;
  if (write.operation === 'DELETE') isNoSystemClass(write);
  else isOnlyDefault(write);
}

function isNoSystemClass({ object, run }: Write): void {
  if (!object.metadata.name.startsWith('system-')) return;
  run.forbidden(['metadata', 'name'], 'is a class of the system, which cannot be deleted');
}

function isOnlyDefault(write: Write): void {
  if (!objectOf<PriorityClass>(write).globalDefault) return;
  const name = defaultClassOf(write)?.metadata.name;
  if (name !== undefined && (!write.old || name !== write.object.metadata.name)) {
    write.run.forbidden('globalDefault', `cannot be true while the PriorityClass ${show(name)} is the default`);
  }
}

export const priority: Plugin = {
  name: 'Priority',
  kinds: ['Pod', 'PriorityClass'],
  operations: ['CREATE', 'UPDATE', 'DELETE'],
  mutate,
  validate,
};
