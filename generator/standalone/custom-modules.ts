/** Gives custom kinds their folders and their definitions. */
import { type CustomKind, CustomModule } from '../../validators/model/crd.js';
import { type Model, moduleOf } from '../../validators/model/schema.js';
import { namespaceOf } from '../emit/layout.js';

/** A group's folder is its first label, as for the built-in ones, unless another group has that too. */
function foldersOf(groups: string[], model: Model): Map<string, string> {
  const taken = new Set([
    'index',
    'index_js',
    'index_d_ts',
    'package_json',
    ...[...model.keys()].map((id) => moduleOf(id).split('/')[0]!),
  ]);
  const labelOf = (group: string): string => group.split('.')[0]!;
  const folders = new Map<string, string>();
  for (const group of groups) {
    const isShared =
      taken.has(namespaceOf(labelOf(group))) ||
      groups.some((other) => other !== group && labelOf(other) === labelOf(group));
    let folder = isShared ? group : labelOf(group);
    while (taken.has(namespaceOf(folder))) folder += '_';
    taken.add(namespaceOf(folder));
    folders.set(group, folder);
  }
  return folders;
}

/** Adds the kinds to the model, whatever their order. Of two of one name, the later counts. */
export function addCustomKinds(model: Model, customs: CustomKind[]): void {
  const byName = new Map(customs.map((custom) => [`${custom.group} ${custom.version} ${custom.kind}`, custom]));
  const sorted = [...byName.keys()].sort().map((name) => byName.get(name)!);
  const folders = foldersOf([...new Set(sorted.map(({ group }) => group))], model);
  const modules = new Map<string, CustomKind[]>();
  for (const custom of sorted) {
    const module = `${folders.get(custom.group)}/${custom.version === 'index' ? 'index_' : custom.version}`;
    modules.set(module, [...(modules.get(module) ?? []), custom]);
  }
  for (const [module, kinds] of modules) new CustomModule(model, module).add(kinds);
}
