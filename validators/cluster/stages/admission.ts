/** The two passes through the admission plugins: one before an object is validated, and one after. */
import { deepCopy, equal, type Fields, isObject } from '../../core/values.js';
import { handles, type Plugin } from '../admission/plugin.js';
import type { Write } from '../write.js';

export function mutate(write: Write, plugins: readonly Plugin[]): void {
  const mutators = plugins.filter((plugin) => plugin.mutate && handles(plugin, write));
  const before = !write.old && mutators.some(({ kinds }) => kinds) && deepCopy(write.object);
  for (const plugin of mutators) if (!write.isRefused) write.apply(plugin.mutate!);
  if (before) write.sent = withChanges(write.sent, before, write.object) as Fields;
}

export function admit(write: Write, plugins: readonly Plugin[]): void {
  if (write.request.isSeed) return;
  for (const plugin of plugins)
    if (!write.isRefused && plugin.validate && handles(plugin, write)) write.apply(plugin.validate);
}

/** What the client sent, with the changes that the plugins made to the defaulted copy of it. */
function withChanges(sent: unknown, before: unknown, after: unknown): unknown {
  if (equal(before, after)) return sent;
  if (Array.isArray(after) && Array.isArray(before) && Array.isArray(sent) && sent.length === before.length) {
    return after.map((item, i) => withChanges(sent[i], before[i], item));
  }
  if (!isObject(after) || !isObject(before) || !isObject(sent)) return deepCopy(after);
  const keys = Object.keys({ ...sent, ...after });
  const members = keys.map((key) => [key, withChanges(sent[key], before[key], after[key])] as const);
  return Object.fromEntries(members.filter(([, member]) => member !== undefined));
}
