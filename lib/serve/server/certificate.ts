/** A self-signed certificate for loopback. Clients trust it because the kubeconfig names it as their authority. */
import {
  bitString,
  type Bytes,
  explicit,
  implicit,
  octetString,
  oid,
  sequence,
  set,
  text,
  time,
  unsigned,
  utf8String,
} from "./der.ts";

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
const ALT_NAME = { dns: 2, ip: 7 };

const extension = (id: string, value: Bytes): Bytes => sequence(oid(id), octetString(value));
const inDays = (days: number): Bytes => time(new Date(Date.now() + days * DAY));
const bytesOf = (buffer: ArrayBuffer): Bytes => [...new Uint8Array(buffer)];

/** The fields are those of RFC 5280, section 4.1. */
export async function makeIdentity(): Promise<Identity> {
  const { subtle } = crypto;
  const keys = await subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, true, ["sign"]);
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  const name = sequence(
    set(sequence(oid(OID.commonName), utf8String("podlab"))),
  );
  const hosts = sequence(
    implicit(ALT_NAME.dns, text("localhost")),
    implicit(ALT_NAME.ip, [127, 0, 0, 1]),
  );
  const signed = sequence(
    explicit(0, unsigned([2])),
    unsigned(crypto.getRandomValues(new Uint8Array(16))),
    algorithm,
    name,
    sequence(inDays(-1), inDays(DAYS_VALID)),
    name,
    bytesOf(await subtle.exportKey("spki", keys.publicKey)),
    explicit(
      3,
      sequence(
        extension(OID.subjectAltName, hosts),
        extension(OID.extendedKeyUsage, sequence(oid(OID.serverAuth))),
      ),
    ),
  );
  const pair = new Uint8Array(
    await subtle.sign({ name: "ECDSA", hash: "SHA-256" }, keys.privateKey, new Uint8Array(signed)),
  );
  const signature = sequence(unsigned(pair.subarray(0, 32)), unsigned(pair.subarray(32)));
  const certificate = sequence(signed, algorithm, bitString(signature));
  return {
    cert: pem("CERTIFICATE", certificate),
    key: pem("PRIVATE KEY", bytesOf(await subtle.exportKey("pkcs8", keys.privateKey))),
  };
}

function pem(label: string, bytes: Bytes): string {
  const lines = btoa(String.fromCharCode(...bytes)).replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
