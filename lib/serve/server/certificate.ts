/** A self-signed certificate for loopback. Clients trust it because the kubeconfig names it as their authority. */
import * as der from "npm:asn1js@3.0.9";

export interface Identity {
  /** Both are PEM. */
  cert: string;
  key: string;
}

const OID = {
  commonName: "2.5.4.3",
  subjectAltName: "2.5.29.17",
  extendedKeyUsage: "2.5.29.37",
  serverAuth: "1.3.6.1.5.5.7.3.1",
  ecdsaWithSha256: "1.2.840.10045.4.3.2",
};
const DAY = 86_400_000;
/** macOS refuses a server's certificate that lasts over 825 days. */
const DAYS_VALID = 800;
const CONTEXT_SPECIFIC = 3;
const ALT_NAME = { dns: 2, ip: 7 };

const sequence = (...value: der.AsnType[]) => new der.Sequence({ value });
const oid = (value: string) => new der.ObjectIdentifier({ value });
const tag = (tagNumber: number) => ({ tagClass: CONTEXT_SPECIFIC, tagNumber });
const explicit = (number: number, value: der.AsnType) =>
  new der.Constructed({ idBlock: tag(number), value: [value] });
const altName = (number: number, valueHex: Uint8Array) =>
  new der.Primitive({ idBlock: tag(number), valueHex });
const extension = (id: string, value: der.AsnType) =>
  sequence(oid(id), new der.OctetString({ valueHex: value.toBER() }));
const inDays = (days: number) => new der.UTCTime({ valueDate: new Date(Date.now() + days * DAY) });
const unsigned = (bytes: Uint8Array) =>
  der.Integer.fromBigInt(bytes.reduce((sum, byte) => sum << 8n | BigInt(byte), 0n));

/** The fields are those of RFC 5280, section 4.1. */
export async function makeIdentity(): Promise<Identity> {
  const { subtle } = crypto;
  const keys = await subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, true, ["sign"]);
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  const name = sequence(
    new der.Set({ value: [sequence(oid(OID.commonName), new der.Utf8String({ value: "podlab" }))] }),
  );
  const hosts = sequence(
    altName(ALT_NAME.dns, new TextEncoder().encode("localhost")),
    altName(ALT_NAME.ip, Uint8Array.of(127, 0, 0, 1)),
  );
  const signed = sequence(
    explicit(0, new der.Integer({ value: 2 })),
    unsigned(crypto.getRandomValues(new Uint8Array(16))),
    algorithm,
    name,
    sequence(inDays(-1), inDays(DAYS_VALID)),
    name,
    der.fromBER(await subtle.exportKey("spki", keys.publicKey)).result,
    explicit(
      3,
      sequence(
        extension(OID.subjectAltName, hosts),
        extension(OID.extendedKeyUsage, sequence(oid(OID.serverAuth))),
      ),
    ),
  );
  const pair = new Uint8Array(
    await subtle.sign({ name: "ECDSA", hash: "SHA-256" }, keys.privateKey, signed.toBER()),
  );
  const signature = sequence(unsigned(pair.subarray(0, 32)), unsigned(pair.subarray(32)));
  const certificate = sequence(signed, algorithm, new der.BitString({ valueHex: signature.toBER() }));
  return {
    cert: pem("CERTIFICATE", certificate.toBER()),
    key: pem("PRIVATE KEY", await subtle.exportKey("pkcs8", keys.privateKey)),
  };
}

function pem(label: string, bytes: ArrayBuffer): string {
  const lines = btoa(String.fromCharCode(...new Uint8Array(bytes))).replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
