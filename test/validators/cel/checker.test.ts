import { createValidator } from 'kubeshape/crd';
import { expect, test } from 'vitest';
import { crdWith, SLIPS } from './slips.js';

const { validate } = await createValidator();

test.each(SLIPS)('on 1.%i, a CRD with %j', (minor, rule, refusal, more = {}) => {
  const { issues = [], warnings } = validate(crdWith(rule, more), { kubernetes: `1.${Number(minor)}` });
  expect([...issues, ...warnings].map(({ message }) => message).join('\n')).toMatch(refusal ?? /^$/);
  expect(issues.length > 0).toBe(refusal !== null);
});

test('a rule is stopped where the server would stop it', async () => {
  const numbers = { type: 'array', maxItems: 600, items: { type: 'integer' } };
  const crd = crdWith('self.numbers.all(x, self.numbers.exists(y, x == y))', { properties: { numbers } });
  const things = await createValidator({ crds: [crd], kubernetes: '1.34' });
  const judged = (length) =>
    things.validate({
      apiVersion: 'example.com/v1',
      kind: 'Thing',
      metadata: { name: 'a' },
      spec: { numbers: Array.from({ length }, (_, i) => i) },
    });
  expect(judged(300)).toMatchObject({ ok: true, warnings: [] });
  expect(judged(600)).toMatchObject({ ok: false, issues: [{ code: 'cel' }] });
});
