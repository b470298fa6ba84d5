/** A copy of `base` with values set at paths such as `spec.containers.0.name`; `undefined` removes one. */
export function changed(base, changes) {
  const object = structuredClone(base);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split('.');
    const last = keys.pop()!;
    const parent = keys.reduce((node, key, i) => (node[key] ??= /^\d+$/.test(keys[i + 1] ?? last) ? [] : {}), object);
    if (value === undefined) delete parent[last];
    else parent[last] = structuredClone(value);
  }
  return object;
}
