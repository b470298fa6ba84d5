import { conforms, type Format } from '../../core/format.js';
import { dnsLabel, dnsSubdomain } from '../../formats/names.js';
import { type DerElement, derElements, type PemBlock, pemBlocks } from '../../go/pem.js';

const BOOLEAN = 0x01;
const INTEGER = 0x02;
const BIT_STRING = 0x03;
const SEQUENCE = 0x30;
const ATTRIBUTES = 0xa0;
const EXTENSIONS = 0xa3;
/** The object identifier 2.5.29.19. */
const BASIC_CONSTRAINTS = '\x55\x1d\x13';

export const signerName: Format = {
  expected: 'a lower-case domain with at least one dot, then "/" and a name, such as "example.com/signer"',
  maxLength: 571,
  test: (text) => {
    const [domain = '', name = '', extra] = text.split('/');
    return (
      extra === undefined &&
      domain.length <= 253 &&
      domain.includes('.') &&
      domain.split('.').every((label) => conforms(label, dnsLabel)) &&
      name.split('.').every((part) => conforms(part, dnsSubdomain))
    );
  },
};

/** Of base64 data. The server also verifies the request's signature. */
export const certificateRequest: Format = {
  expected: 'the base64 of a PEM "CERTIFICATE REQUEST" block, as `openssl req -new` writes it',
  test: (text) => {
    const [block] = pemBlocks(atob(text));
    if (block?.type !== 'CERTIFICATE REQUEST') return false;
    const request = signedContent(block.bytes);
    const hasKey = startsWith(membersOf(request[2]), [SEQUENCE, BIT_STRING]);
    return hasKey && startsWith(request, [INTEGER, SEQUENCE, SEQUENCE, ATTRIBUTES]);
  },
};

export const trustAnchors: Format = {
  expected: 'one or more PEM "CERTIFICATE" blocks without headers, each of a different certificate authority',
  test: (text) => {
    const blocks = pemBlocks(text);
    const anchors = blocks.filter((block) => isCertificate(block) && isCa(block.bytes));
    return blocks.length > 0 && new Set(anchors.map(({ bytes }) => bytes)).size === blocks.length;
  },
};

/** Of base64 data. */
export const certificateChain: Format = {
  expected: 'the base64 of one or more PEM "CERTIFICATE" blocks without headers',
  test: (text) => {
    const blocks = pemBlocks(atob(text));
    return text === '' || (blocks.length > 0 && blocks.every(isCertificate));
  },
};

function membersOf(element: DerElement | undefined): DerElement[] {
  return derElements(element?.content ?? '');
}

function startsWith(elements: DerElement[], tags: number[]): boolean {
  return tags.every((tag, i) => elements[i]?.tag === tag);
}

/** A request and a certificate are each a sequence of their content, an algorithm and a signature. */
function signedContent(bytes: string): DerElement[] {
  const [whole, extra] = derElements(bytes);
  const parts = whole?.tag === SEQUENCE && !extra ? membersOf(whole) : [];
  return startsWith(parts, [SEQUENCE, SEQUENCE, BIT_STRING]) ? membersOf(parts[0]) : [];
}

function isCertificate({ type, hasHeaders, bytes }: PemBlock): boolean {
  return type === 'CERTIFICATE' && !hasHeaders && signedContent(bytes).length > 0;
}

function isCa(certificate: string): boolean {
  const [list] = membersOf(signedContent(certificate).find(({ tag }) => tag === EXTENSIONS));
  const extension = membersOf(list)
    .map(membersOf)
    .find(([id]) => id?.content === BASIC_CONSTRAINTS);
  const [constraints] = membersOf(extension?.at(-1));
  const [flag] = membersOf(constraints);
  return flag?.tag === BOOLEAN && flag.content === '\xff';
}
