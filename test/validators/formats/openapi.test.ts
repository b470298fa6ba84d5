import { specVerdicts } from '../../support/custom.js';

/** For each format, texts that a 1.34 server accepts and texts that it refuses. */
const CASES = {
  bsonobjectid: [['507f1f77bcf86cd799439011'], ['507f1f77bcf86cd79943901']],
  byte: [['aGk='], ['aGk', '']],
  cidr: [['10.0.0.1/8', '::/0'], ['10.0.0.0/33']],
  creditcard: [['4111 1111 1111 1111'], ['4111 1111 1111 1112']],
  date: [['2024-02-29'], ['2025-02-29']],
  'date-time': [['2025-01-31t08:00:00.5z'], ['2025-01-31T08:00:00']],
  duration: [
    ['1h30m', '2 weeks'],
    ['90', 'soon'],
  ],
  email: [
    ['Ada <ada@example.com>', 'a@[10.0.0.1]'],
    ['ada', 'a@[10.0.0]'],
  ],
  hexcolor: [['#f80'], ['#f800']],
  hostname: [['www.example.com'], ['example.c0m', '-a.com']],
  ipv4: [['010.0.0.1'], ['10.0.0.256', '::1']],
  ipv6: [['::ffff:1.2.3.4'], ['10.0.0.1']],
  isbn: [['080442957X', '978-0-306-40615-7'], ['0804429570']],
  mac: [['00:00:5e:00:53:01', '0000.5e00.5301'], ['00:00:5e:00:53']],
  rgbcolor: [['rgb(255, 136, 0)'], ['rgb(256,0,0)']],
  ssn: [['123-45-6789'], ['123456789']],
  uri: [
    ['/path', 'mailto:a@b'],
    ['example.com', 'http://a/%zz'],
  ],
  uuid4: [['123e4567e89b42d3a456426614174000'], ['123e4567-e89b-12d3-a456-426614174000']],
  'unheard-of': [['anything'], []],
};

for (const [format, [accepted, refused]] of Object.entries(CASES)) {
  specVerdicts(format, { type: 'string', format }, [
    ...accepted.map((text) => [text, 'ok']),
    ...refused.map((text) => [text, 'format spec']),
  ]);
}

specVerdicts('k8s-short-name is enforced from 1.35', { type: 'string', format: 'k8s-short-name' }, [
  ['a.b', 'ok'],
  ['a.b', 'format spec', { kubernetes: '1.35' }],
  ['a-b', 'ok', { kubernetes: '1.35' }],
]);
