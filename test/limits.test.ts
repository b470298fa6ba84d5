/** The limits were settled against real servers. This baseline shows any change to one, in either direction. */
import { expect, test } from 'vitest';
import { SCHEMAS } from '../validators/generated/all-schemas.js';
import { viewOf } from '../validators/model/node.js';

test('the bounds of every field', async () => {
  const bounds = new Map();
  const seen = new Set();
  function visit(node, place) {
    const { limits = [], items, values, fields = {}, definition } = viewOf(node);
    const stated = limits.map(({ format: _, keys: _keys, deprecated: _advice, ...rest }) => JSON.stringify(rest));
    const line = stated
      .filter((one) => one !== '{}')
      .join(' ')
      .replaceAll('"', '');
    if (line) bounds.set(`${place} ${line}`, true);
    if (items ?? values) visit(items ?? values, `${place}[]`);
    if (!definition || seen.has(definition.id)) return;
    seen.add(definition.id);
    for (const name in fields) visit(fields[name], `${definition.id.replace(/\/\w+/, '')}.${name}`);
  }
  for (const node of Object.values(SCHEMAS).flatMap((load) => Object.values(load()))) visit(node, '');
  await expect(`${[...bounds.keys()].sort((a, b) => (a < b ? -1 : 1)).join('\n')}\n`).toMatchFileSnapshot('limits.txt');
});
