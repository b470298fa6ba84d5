import { specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const searches = (...domains) => ({ dnsConfig: { searches: domains } });
const many = (count, domain) => searches(...Array(count).fill(domain));
const alias = (ip) => ({ hostAliases: [{ ip, hostnames: ['db'] }] });

specVerdicts('name resolution', [
  ['None with a nameserver', { dnsPolicy: 'None', dnsConfig: { nameservers: ['10.0.0.10'] } }, 'ok'],
  ['None without a nameserver', { dnsPolicy: 'None', dnsConfig: {} }, 'required dnsConfig.nameservers'],
  ['None alone', { dnsPolicy: 'None' }, 'required dnsConfig'],
  ['four nameservers', { dnsConfig: { nameservers: Array(4).fill('10.0.0.10') } }, 'too-many dnsConfig.nameservers'],
  ['seven domains', many(7, 'a'), 'ok', on(26)],
  ['seven domains too early', many(7, 'a'), 'too-many dnsConfig.searches', on(25)],
  ['a long list', many(2, 'a'.repeat(128)), 'ok', on(26)],
  ['a long list too early', many(2, 'a'.repeat(128)), 'too-long dnsConfig.searches', on(25)],
  ['the longest domain and its last dot', searches(`${'a'.repeat(253)}.`), 'ok'],
  ['a longer domain', searches('a'.repeat(254)), 'format dnsConfig.searches[0]'],
  ['underscores and the root', searches('_sip._tcp.a_b.com', '.'), 'ok', on(33)],
  ['underscores too early', searches('a_b.com'), 'format dnsConfig.searches[0]', on(32)],
  ['an option without a name', { dnsConfig: { options: [{ value: '2' }] } }, 'required dnsConfig.options[0].name'],
  ['an alias with leading zeros', alias('010.0.0.1'), 'warns suspicious hostAliases[0].ip', on(35)],
  ['an alias with leading zeros, once addresses are strict', alias('010.0.0.1'), 'format hostAliases[0].ip', on(36)],
]);
