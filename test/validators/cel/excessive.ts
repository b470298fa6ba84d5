/** Expressions that build or do far more than their length or the server's count of cost suggests. */
const chain = (start, step, times) => start + step.repeat(times);
const list = (count, item) => Array.from({ length: count }, (_, i) => item(i)).join();
const text = (doublings, seed = 'ab') => chain(`['${seed}']`, '.map(x, x + x)', doublings);
const tree = chain('[dyn(1)]', '.map(x, dyn([x, x]))', 60);
const MANY = 'lists.range(50000)';

/** Each is true. */
export const EXCESSIVE = {
  'types of maps that double': `${chain('[1]', '.map(x, {x: x})', 40)}.size() > 0`,
  'types that double by inference': `${list(40, (i) => `[[]].all(v${i}`).replaceAll(',', ', ')}, ${list(39, (i) => `v${i} == [{v${i + 1}[0]: v${i + 1}[0]}]`).replaceAll(',', ' || ')} || true${')'.repeat(40)}`,
  'lists that double': `${chain('[[1]]', '.map(x, x + x)', 60)}.size() > 0`,
  'strings that double': `${chain("[dyn('a')]", '.map(x, x + x)', 60)}.size() > 0`,
  'bytes that double': `${chain("[dyn(b'a')]", '.map(x, x + x)', 60)}.size() > 0`,
  'strings that square': `${chain("['aaaa']", ".map(x, x.replace('a', x))", 9)}.size() > 0`,
  'many long lists': `${MANY}.map(x, [x, ${list(20000, () => 1)}]).size() > 0`,
  'many large maps': `${MANY}.map(x, {-1: x, ${list(9000, (i) => `${i}:1`)}}).size() > 0`,
  'many merged maps': `[{${list(9000, (i) => `${i}:1`)}}].all(m, ${MANY}.map(x, [1].transformMapEntry(k, v, m)).size() > 0)`,
  'many split strings': `${text(15, '漢字')}.all(s, ${MANY}.map(x, dyn(s).split('')).size() > 0)`,
  'a tree of shared lists, compared': `${tree} == ${tree}`,
  'a tree of shared lists, printed': `'%s'.format([${tree}]) != ''`,
  'a tree of shared lists, flattened': `${tree}.flatten(99).size() > 0`,
  'long bytes, printed often': `${text(18)}.all(s, [bytes(s)].all(b, '${'%x'.repeat(2000)}'.format([${list(2000, () => 'b')}]) != ''))`,
  'conditions that cost nothing': `${MANY}.all(x, ${chain('true', '&&true', 15000)})`,
  'a long pattern': `${text(14, 'a{1000}')}.all(s, !'b'.matches(s))`,
  'a large pattern': `!'b'.matches('${'a{1000}'.repeat(1000)}')`,
  'many long patterns': `${MANY}.all(x, !'b'.matches('${'(a|b)'.repeat(1900)}' + string(x)))`,
  'many patterns': `${MANY}.all(x, !'b'.matches('${'[ab]{1000}'.repeat(20)}' + string(x)))`,
};
