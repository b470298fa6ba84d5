/** What lets a client trust the server, and the server a client. Each server makes its own, and none is stored. */
import { generateKeyPairSync, randomBytes, sign, timingSafeEqual } from 'node:crypto';
import * as asn1 from 'asn1js';

export const HOST = '127.0.0.1';

const OID = {
  ecdsaWithSha256: '1.2.840.10045.4.3.2',
  commonName: '2.5.4.3',
  keyUsage: '2.5.29.15',
  subjectAltName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
};

export class Credentials {
  readonly token = randomBytes(32).toString('base64url');
  /** Both are PEM. */
  readonly key: string;
  readonly cert: string;

  constructor() {
    // An RSA key takes a hundred times as long to make.
    const { publicKey, privateKey } = generateKeyPairSync('ec', {
      namedCurve: 'P-256',
      publicKeyEncoding: { type: 'spki', format: 'der' },
      privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    });
    this.key = privateKey;
    this.cert = selfSigned(publicKey, privateKey);
  }

  isToken(text: string): boolean {
    const [given, own] = [Buffer.from(text), Buffer.from(this.token)];
    return given.length === own.length && timingSafeEqual(given, own);
  }

  kubeconfig(url: string): string {
    return `apiVersion: v1
kind: Config
current-context: kubeshape
contexts:
  - name: kubeshape
    context: {cluster: kubeshape, user: kubeshape}
clusters:
  - name: kubeshape
    cluster:
      server: ${url}
      certificate-authority-data: ${btoa(this.cert)}
users:
  - name: kubeshape
    user:
      token: "${this.token}"
`;
  }
}

const sequence = (...value: asn1.AsnType[]): asn1.Sequence => new asn1.Sequence({ value });
const oid = (value: string): asn1.ObjectIdentifier => new asn1.ObjectIdentifier({ value });
const tag = (tagNumber: number): { idBlock: { tagClass: 3; tagNumber: number } } => ({
  idBlock: { tagClass: 3, tagNumber },
});

/** The X.509 certificate of RFC 5280, for loopback, which is its own authority. */
function selfSigned(publicKey: Buffer, privateKey: string): string {
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  const name = sequence(
    new asn1.Set({ value: [sequence(oid(OID.commonName), new asn1.Utf8String({ value: 'kubeshape' }))] }),
  );
  const extension = (id: string, isCritical: boolean, value: asn1.AsnType): asn1.Sequence =>
    sequence(
      oid(id),
      ...(isCritical ? [new asn1.Boolean({ value: true })] : []),
      new asn1.OctetString({ valueHex: value.toBER() }),
    );
  const hosts = sequence(
    new asn1.Primitive({ ...tag(2), valueHex: Buffer.from('localhost') }),
    new asn1.Primitive({ ...tag(7), valueHex: Uint8Array.from(HOST.split('.'), Number) }),
  );
  const extensions = sequence(
    extension(OID.basicConstraints, true, sequence(new asn1.Boolean({ value: true }))),
    // digitalSignature and keyCertSign
    extension(OID.keyUsage, true, new asn1.BitString({ valueHex: Uint8Array.of(0b1000_0100), unusedBits: 2 })),
    extension(OID.subjectAltName, false, hosts),
  );
  const content = sequence(
    new asn1.Constructed({ ...tag(0), value: [new asn1.Integer({ value: 2 })] }),
    new asn1.Integer({ value: 1 }),
    algorithm,
    name,
    // The dates are fixed, since a test may have set the clock of JavaScript, which is not the one that TLS reads.
    sequence(new asn1.UTCTime({ value: '000101000000Z' }), new asn1.GeneralizedTime({ value: '99991231235959Z' })),
    name,
    asn1.fromBER(publicKey).result,
    new asn1.Constructed({ ...tag(3), value: [extensions] }),
  );
  const signature = new asn1.BitString({ valueHex: sign('sha256', Buffer.from(content.toBER()), privateKey) });
  const lines = Buffer.from(sequence(content, algorithm, signature).toBER())
    .toString('base64')
    .match(/.{1,64}/g)!;
  return `-----BEGIN CERTIFICATE-----\n${lines.join('\n')}\n-----END CERTIFICATE-----\n`;
}
