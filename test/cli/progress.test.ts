import { afterEach, expect, test, vi } from 'vitest';
import { Progress } from '../../cli/validate/progress.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test.each([
  [true, '^late^later^'],
  [false, ''],
])('a line of progress comes late, changes seldom, and is erased once. Wanted: %s', (wanted, expected) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const progress = new Progress(wanted);
  for (const [line, wait] of Object.entries({ early: 0, late: 1000, soon: 1, later: 1000 })) {
    vi.setSystemTime(Date.now() + wait);
    progress.update(line);
  }
  progress.clear();
  progress.clear();
  expect(write.mock.calls.join('').replaceAll('\r\u001b[K', '^')).toBe(expected);
});
