import { afterAll, expect, test } from 'vitest';
import { text } from '../../../editor/lsp/markdown.js';
import { editor, OVEN, OVEN_CRD, POD } from '../../support/editor.js';
import { removeWorkspaces } from '../../support/workspace.js';

const { client, hover } = await editor({ 'crd.yaml': OVEN_CRD, 'old/kubeshape.config.yaml': 'kubernetes: 1.21' });
afterAll(() => (client.stop(), removeWorkspaces()));

test.each([
  [
    `${POD}  restart‸Policy: Never`,
    ['**restartPolicy**: string', 'Restart policy for all', 'Default: `"Always"`', '`"OnFailure"`'],
  ],
  [`${POD}      ports:\n        - containerPort: 8‸0`, ['integer, required', 'from 1 to 65535']],
  [`${POD}      args: [a‸b]`, ['**args**: list of string']],
  [`${POD}  serviceAcc‸ount: a`, ['**Deprecated']],
  [POD.replace('Pod', 'P‸od'), ['**Pod**: v1, namespaced', 'collection of containers']],
  [`${OVEN}  cel‸sius: 1`, ['The temperature to hold.', '`maximum: 500`']],
  [OVEN.replace('spec', 'sp‸ec'), ["`self.fuel != 'wood' || self.celsius >= 200`"]],
  [OVEN.replace('kind', 'ki‸nd'), ['Bakes bread.']],
  ['{"apiVersion": "v1", "kind": "Secret", "é🍞": 1, "immu‸table": true}', ['**immutable**: boolean']],
])('%j', async (marked, parts) => {
  const shown = await hover(marked);
  for (const part of parts) expect(shown).toContain(part);
});

test('a deprecated kind names its successor', async () => {
  expect(await hover('apiVersion: batch/v1‸beta1\nkind: CronJob', 'old/app.yaml')).toContain('Use batch/v1 CronJob');
});

test.each([`${POD}  unk‸nown: 1`, `${POD}  # a comm‸ent`, 'ki‸nd: bread', `${POD}  nodeSelector: {zo‸ne: a}`])(
  'nothing is said of %j',
  async (marked) => expect(await hover(marked)).toBeUndefined(),
);

test("a CRD's text stays text", async () => {
  await client.write('crd.yaml', OVEN_CRD.replace('The temperature to hold.', '"![x](command:quit) <b>hot</b>"'));
  expect(await hover(`${OVEN}  cel‸sius: 1`)).toContain('!\\[x\\](command:quit) \\<b\\>hot\\</b\\>');
});

test.each([
  ['# Title\n===', '\\# Title\n\\==='],
  ['see http://example.com, www.example.com', 'see http\\://example.com, www\\.example.com'],
  ['```\n<img>', '\\`\\`\\`\n\\<img\\>'],
  ['a`<img>`', 'a\\`\\<img\\>\\`'],
  ['set `a_b<c>`', 'set `a_b<c>`'],
  ['    \u001b[31mred\u202e', '\\[31mred'],
  ['More info: https://kubernetes.io/docs/a_b#c.', 'More info: <https://kubernetes.io/docs/a_b#c>.'],
])('%j as Markdown', (prose, markdown) => expect(text(prose)).toBe(markdown));
