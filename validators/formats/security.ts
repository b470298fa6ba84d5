import { byteLength, type Format } from '../core/format.js';

export const sysctlName: Format = {
  expected: 'a sysctl name such as "net.core.somaxconn" or "net/core/somaxconn"',
  maxLength: 253,
  pattern: /^[a-z0-9]+(?:(?:[-_]+|[./])[a-z0-9]+)*$/,
};

export const dottedSysctlName: Format = {
  expected: 'a sysctl name such as "net.core.somaxconn"',
  maxLength: 253,
  pattern: /^[a-z0-9]+(?:(?:[-_]+|\.)[a-z0-9]+)*$/,
};

/** As an annotation names it. */
export const seccompProfileName: Format = {
  expected: '"runtime/default", "docker/default", "unconfined", or "localhost/" and a relative path without ".."',
  pattern: /^(?:(?:runtime\/default|docker\/default|unconfined)$|localhost\/(?!\/|(?:[\s\S]*\/)?\.\.(?:\/|$)))/,
};

/** As an annotation names it. */
export const appArmorProfileName: Format = {
  expected: '"runtime/default", "unconfined", or "localhost/" and a name',
  pattern: /^(?:(?:runtime\/default|unconfined)?$|localhost\/)/,
};

export const windowsUserName: Format = {
  expected: 'a Windows user name of at most 104 bytes, after an optional NetBIOS or DNS domain and "\\"',
  test: isWindowsUserName,
};

const NETBIOS_DOMAIN = /^(?!\.)[^/:*?"<>|]{1,15}$/u;
const DNS_DOMAIN = /^(?=.{1,255}$)(?:[a-z\d](?:[-a-z\d]{0,61}[a-z\d])?(?:\.(?!$)|$))+$/i;

function isWindowsUserName(text: string): boolean {
  const [user = '', domain, extra] = text.split('\\').reverse();
  if (extra !== undefined || /[^ -~\x80-\uffff]/.test(text)) return false;
  if (domain !== undefined && !NETBIOS_DOMAIN.test(domain) && !DNS_DOMAIN.test(domain)) return false;
  return byteLength(user) <= 104 && /[^. ]/.test(user) && !/["/:;|=,+*?<>@[\]]/.test(user);
}
