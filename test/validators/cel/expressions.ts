/** Expressions with what a 1.34 server makes of them. Each is a rule on `DATA`, whose schema is `SCHEMA`. */
const text = { type: 'string', maxLength: 64 };
const listOf = (items, more = {}) => ({ type: 'array', maxItems: 8, items, ...more });
const port = { type: 'object', required: ['name'], properties: { name: text, port: { type: 'integer', default: 80 } } };
const ports = listOf(port, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] });
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, properties: { known: text } };

export const SCHEMA = {
  type: 'object',
  properties: {
    text,
    unset: text,
    nothing: { ...text, nullable: true },
    count: { type: 'integer' },
    ratio: { type: 'number' },
    size: { 'x-kubernetes-int-or-string': true },
    wait: { ...text, format: 'duration' },
    day: { ...text, format: 'date' },
    time: { ...text, format: 'date-time' },
    blob: { ...text, format: 'byte' },
    plus: { ...text, format: 'byte' },
    words: listOf(text),
    gaps: listOf({ ...text, nullable: true }),
    noNumbers: listOf({ type: 'number' }),
    sets: listOf(listOf(text, { 'x-kubernetes-list-type': 'set' })),
    ports: listOf(ports),
    labels: { type: 'object', maxProperties: 8, additionalProperties: text },
    open: listOf(open),
    inner: { type: 'object', properties: { unset: text, mode: { ...text, default: 'on' } }, default: {} },
    absent: { type: 'object', properties: { unset: text } },
    embedded: { type: 'object', 'x-kubernetes-embedded-resource': true, 'x-kubernetes-preserve-unknown-fields': true },
    namespace: text,
    'a-b.c/d__e': text,
    trueValue: { type: 'boolean' },
  },
};

export const DATA = {
  text: 'a😀b',
  nothing: null,
  count: 3,
  ratio: 2,
  size: '50%',
  wait: '1d 2h',
  day: '2024-02-29',
  time: '2024-02-29T23:30:00.5+02:00',
  blob: 'aGk=',
  plus: '+/+/',
  words: ['b', 'a', 'b'],
  gaps: ['a', null],
  noNumbers: [],
  sets: [
    ['a', 'b'],
    ['b', 'a'],
    ['b', 'c'],
  ],
  ports: [
    [{ name: 'a' }, { name: 'b', port: 1 }],
    [
      { name: 'b', port: 1 },
      { name: 'a', port: 80 },
    ],
    [{ name: 'a', port: 2 }],
  ],
  labels: { app: 'web', 'a/b': '' },
  open: [
    { known: 'a', other: 1 },
    { known: 'a', other: 2 },
    { other: 1, known: 'a' },
  ],
  embedded: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', generateName: '' } },
  namespace: 'team',
  'a-b.c/d__e': 'odd',
  trueValue: true,
};

const lines = ({ raw }) => raw[0].trim().split(/\n\s*/);

export const TRUE = {
  data: lines`
    type(self.count) == int && type(self.ratio) == double && type(self.size) == string
    self.ratio / 4.0 == 0.5 && self.count / 2 == 1 && self.ratio < self.count
    self.size != 50 && self.size == '50%'
    self.wait == duration('26h') && type(self.wait) == google.protobuf.Duration
    self.day == timestamp('2024-02-29T00:00:00Z')
    self.time == timestamp('2024-02-29T21:30:00.5Z') && self.time.getHours() == 21
    self.blob == b'hi' && size(self.blob) == 2
    !has(self.unset) && !has(self.nothing) && has(self.text)
    type(self.gaps[1]) == null_type && self.gaps.size() == 2
    self.inner.mode == 'on' && self.ports[0][0].port == 80
    self.sets[0] == self.sets[1] && self.sets[0] != self.sets[2] && ['b', 'a'] != self.sets[0]
    self.sets[0] + self.sets[2] == ['c', 'b', 'a']
    self.ports[0] == self.ports[1] && self.ports[0] != self.ports[2]
    (self.ports[0] + self.ports[2]).map(p, p.port) == [2, 1]
    self.open[0] != self.open[1] && self.open[0] == self.open[2]
    self.embedded.kind == 'Pod' && self.embedded.metadata.name == 'web' && !has(self.embedded.metadata.generateName)
    self.__namespace__ == 'team' && self.namespace == 'team' && has(self.namespace)
    self.a__dash__b__dot__c__slash__d__underscores__e == 'odd'
    self.labels.app == 'web' && self.labels['a/b'] == '' && 'app' in self.labels && !has(self.labels.tier)
    self.labels == {'a/b': '', 'app': 'web'} && self.labels.size() == 2`,
  syntax: lines`
    self.trueValue // and a comment
    [true].all(nullable, nullable) && self.words.size( ) == 3
    r'\d' == '\\d' && """a"b""" == 'a"b' && '\x41\101\u0041' == 'AAA' && '// ?' == "// ?"
    0x1F == 31 && 1e3 == 1000.0 && .5 == 0.5 && -9223372036854775808 < 0 && 1u + 1u == 2u
    (true ? [1] : [2]) == [1,] && (false?1:2) == 2`,
  logic: lines`
    self.unset == '' || true
    !(self.unset == '' && false)
    [0, 1].exists(n, 1 / n == 1) && ![0, 2].all(n, 1 / n == 1)
    dyn(1) == 1.0 && dyn(1u) == 1 && dyn('1') != 1 && 1 < 1.5 && 2u > 1
    'a' < 'b' && '\uffff' < '😀' && false < true && b'a' < b'ab'`,
  macros: lines`
    self.words.exists_one(w, w == 'a') && !self.words.exists_one(w, w == 'b')
    self.words.filter(w, w != 'a') == ['b', 'b'] && self.words.map(w, w == 'a', w + w) == ['aa']
    self.labels.all(k, k.startsWith('a')) && self.labels.exists(k, v, k == 'app' && v == 'web')
    self.words.all(i, w, self.words[i] == w) && self.words.existsOne(i, w, i == 1)
    self.words.transformList(i, w, i > 0, w) == ['a', 'b']
    self.labels.transformMap(k, v, size(v)) == {'app': 3, 'a/b': 0} && [5].transformMap(i, n, n) == {0: 5}
    self.labels.transformMapEntry(k, v, v != '', {v: k}) == {'web': 'app'}
    [[1], [2]].all(x, x.all(x, x > 0) && size(x) == 1)`,
  optionals: lines`
    self.?unset.orValue('x') == 'x' && self.?count.value() == 3 && !self.?nothing.hasValue()
    !self.?absent.unset.hasValue() && !self.?inner.unset.hasValue() && self.?inner.mode == optional.of('on')
    has(self.?inner.mode) && !has(self.?absent.unset)
    self.labels[?'tier'].or(self.labels[?'app']).value() == 'web' && !self.words[?3].hasValue()
    [?self.?unset, ?true ? self.?namespace : optional.none()] == ['team']
    {?'a': self.?unset, ?self.text: self.?text}.size() == 1 && ['k'].all(k, {?k: self.?unset}.size() == 0)
    self.?count.optMap(n, n + 1).value() == 4 && !self.?inner.optFlatMap(i, i.?unset).hasValue()
    !optional.ofNonZeroValue('').hasValue() && optional.ofNonZeroValue([0]).hasValue()
    self.words.first().value() == 'b' && !self.noNumbers.last().hasValue()
    optional.unwrap([self.?unset, self.?namespace]) == ['team']`,
  conversions: lines`
    int('-12') == -12 && int('+1') == 1 && int(-1.9) == -1 && uint('7') == 7u && bool('True')
    double('1e3') == 1000.0 && double('.5') == 0.5 && double('0x1.8p1') == 3.0 && double('-Inf') < 0.0
    string(1.5) == '1.5' && string(100000.0) == '100000' && string(0.00001) == '1e-05'
    string(1000000.0) == '1e+06' && string(1234567.5) == '1.2345675e+06'
    string(b'a' + bytes('é')) == 'aé' && string(7u) == '7' && -7 % 3 == -1 && -7 / 2 == -3`,
  strings: lines`
    size(self.text) == 3 && self.text.charAt(1) == '😀' && self.text.charAt(3) == ''
    self.text.indexOf('b') == 2 && self.text.lastIndexOf('b') == 2 && self.text.substring(1, 2) == '😀'
    'abab'.indexOf('a', 1) == 2 && 'abab'.lastIndexOf('a', 1) == 0 && 'ab'.lastIndexOf('') == 2 && ''.indexOf('a') == -1
    'ab'.indexOf('a', 2) == -1 && 'ab'.lastIndexOf('a', 2) == -1 && 'ab'.indexOf('', 1) == 1
    'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'a,b'.split(',', 0) == [] && ''.split(',') == [''] && size(self.text.split('')) == 3
    'aaa'.replace('a', 'b', 2) == 'bba' && 'aaa'.replace('a', '$&', -1) == '$&$&$&' && 'ab'.replace('', '-') == '-a-b-'
    ' Àb\n'.trim().upperAscii() == 'ÀB' && 'ÀB'.lowerAscii() == 'Àb' && self.words.join('-') == 'b-a-b'
    strings.quote('a"\n') == '"a\\"\\n"'
    '%s has %d, %.2f%%'.format([self.text, self.count, self.ratio]) == 'a😀b has 3, 2.00%'
    '%s'.format([self.words]) == '["b", "a", "b"]'
    '%s'.format([self.labels]) == '{"a/b":"", "app":"web"}'
    '%s %s'.format([self.wait, self.day]) == '93600s 2024-02-29T00:00:00Z'
    self.text.matches('^a.b$') && matches('AB', '(?i)^a[[:alpha:]]\\z') && !'a\n'.matches('a$')
    'a1b22'.find('[0-9]+') == '1' && 'a'.find('b') == '' && 'a1b22'.findAll('[0-9]+') == ['1', '22']
    'a1b22'.findAll('[0-9]*') == ['', '1', '22'] && 'aaa'.findAll('a+?', 2) == ['a', 'a'] && 'ab'.find('a|ab') == 'a'`,
  lists: lines`
    [1, 1, 2].isSorted() && !self.words.isSorted() && self.words.min() == 'a' && [1.5, 2.5].max() == 2.5
    [1, 2].sum() == 3 && [duration('1s'), duration('1m')].sum() == duration('61s')
    self.noNumbers.sum() == 0.0
    self.words.indexOf('b') == 0 && self.words.lastIndexOf('b') == 2 && self.words.indexOf('c') == -1
    sets.contains(self.words, ['a']) && sets.equivalent(self.words, ['a', 'b']) && !sets.intersects(self.words, ['c'])`,
  times: lines`
    duration('1h30m').getMinutes() == 90 && duration('1.5s').getMilliseconds() == 1500 && string(duration('-90.5s')) == '-90.5s'
    self.day + duration('24h') == timestamp('2024-03-01T00:00:00Z') && self.time - self.day > duration('21h')
    self.day.getMonth() == 1 && self.day.getDate() == 29 && self.day.getDayOfMonth() == 28 && self.day.getDayOfYear() == 59
    self.day.getHours('-08:00') == 16 && self.day.getDayOfWeek() == 4 && self.time.getMilliseconds() == 500
    self.day.getMinutes('Asia/Kolkata') == 30
    string(self.time) == '2024-02-29T23:30:00.5+02:00' && int(timestamp(86400)) == 86400`,
  urls: lines`
    isURL('https://example.com') && isURL('/path') && !isURL('example.com') && !isURL('https://a b/') && !isURL('')
    url('HTTPS://u@example.com:80/').getScheme() == 'https' && url('https://u@example.com:80/').getHost() == 'example.com:80'
    url('https://[::1]:80/').getHostname() == '::1' && url('https://[::1]:80/').getPort() == '80' && url('/a').getPort() == ''
    url('https://a/b c/é#f').getEscapedPath() == '/b%20c/%C3%A9' && url('/a%2Fb').getEscapedPath() == '/a%2Fb'
    url('/?k=a&k=b+c&e&x=%zz').getQuery() == {'k': ['a', 'b c'], 'e': ['']} && url('//a/b').getHost() == 'a'`,
  networks: lines`
    isIP('10.0.0.1') && isIP('::1') && !isIP('010.0.0.1') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0')
    ip('::1').family() == 6 && ip('::1').isLoopback() && ip('0.0.0.0').isUnspecified() && ip('10.0.0.1').isGlobalUnicast()
    ip('224.0.0.1').isLinkLocalMulticast() && ip('ff02::1').isLinkLocalMulticast() && ip('169.254.0.1').isLinkLocalUnicast()
    ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('1:0:0:1:0:0:0:1')) == '1:0:0:1::1'
    string(ip('0:0:1:0:1:10:0:0')) == '::1:0:1:10:0:0' && ip('::1') == ip('0::1') && type(ip('::1')) == net.IP
    isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/33') && !isCIDR('10.0.0.0/08') && !isCIDR('10.0.0.0')
    cidr('10.0.0.0/8').containsIP('10.1.1.1') && !cidr('10.0.0.0/8').containsIP(ip('::1')) && cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16')
    cidr('10.255.0.1/9').masked() == cidr('10.128.0.0/9') && cidr('10.0.0.1/8').ip() == ip('10.0.0.1') && cidr('::/0').prefixLength() == 0`,
  quantities: lines`
    isQuantity('1.5Gi') && !isQuantity('1GB') && !isQuantity('') && !isQuantity(' 1')
    quantity('1000m') == quantity('1') && quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1').compareTo(quantity('2')) == -1
    quantity('1.5k').asInteger() == 1500 && !quantity('1000m').isInteger() && !quantity('1.5Gi').isInteger() && !quantity('1Ei').isInteger()
    quantity('1k').add(1).sub(quantity('1')).asInteger() == 1000 && quantity('500m').asApproximateFloat() == 0.5 && sign(quantity('-1')) == -1`,
  'versions and formats': lines`
    isSemver('1.2.3-rc.1+b') && !isSemver('v1.2.3') && !isSemver('1.02.3') && isSemver('v01.2', true) && !isSemver('1.2-rc', true)
    semver('1.2.3').minor() == 2 && semver('1.10.0').isGreaterThan(semver('1.9.0')) && semver('1.0.0+a') == semver('1.0.0')
    semver('1.0.0-rc').isLessThan(semver('1.0.0')) && semver('1.0.0-2').compareTo(semver('1.0.0-a')) == -1
    !format.dns1123Label().validate('web').hasValue() && format.dns1123Label().validate('Web').value().size() == 1
    !format.dns1123LabelPrefix().validate('web-').hasValue() && format.uuid().validate('1').hasValue()
    format.named('labelValue').hasValue() && !format.named('other').hasValue()`,
};

/** A 1.34 server evaluates these, but only a later one lets a new CRD use them. */
export const TRUE_LATER = lines`
  self.words.distinct() == ['b', 'a'] && self.words.sort() == ['a', 'b', 'b'] && [1, 2].reverse() == [2, 1]
  [[1], [2, 3]].flatten() == [1, 2, 3] && lists.range(3).slice(1, 3) == [1, 2]
  self.ports[0].sortBy(p, p.port)[0].name == 'b'`;

/** These are neither true nor false, so the object is refused. */
export const FAILING = lines`
  self.unset == ''
  self.nothing == ''
  has(self.absent.unset)
  self.labels.tier == ''
  self.words[3] == ''
  self.size > 1
  has(self.plus)
  self.?unset.value() == ''
  [0, 1].all(n, 1 / n == 1)
  [0, 1].exists_one(n, 1 / n == 1)
  self.count + 9223372036854775807 > 0
  self.count % (self.count - 3) == 0
  int(self.labels['a/b']) == 0
  double(self.text) == 0.0
  duration(self.labels['a/b']) > duration('0s')
  self.text.substring(4) == ''
  'a'.matches(self.text + '(')
  self.noNumbers.min() == 0.0
  url(self.text).getHost() == ''
  ip(self.text).family() == 4
  quantity('1.5').asInteger() == 1
  semver(self.text).major() == 1
  self.words.transformMapEntry(i, w, {w: i}).size() == 2`;
