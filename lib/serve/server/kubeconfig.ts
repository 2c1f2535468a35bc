/** The kubeconfig of a served cluster, and how to know one again after kubectl has rewritten it. */
import { orFault } from "../../base/errors.ts";
import { asFields, equal, type Fields, without } from "../../base/records.ts";
import { toYaml } from "../../manifest/print.ts";
import { parseYaml } from "../../manifest/yaml.ts";

export interface Access {
  url: string;
  /** PEM. */
  certificate: string;
  token: string;
  namespace?: string;
}

const NAME = "podlab";
const MARK = [{ name: NAME, extension: { version: 1 } }];
const OWN_URL = /^https:\/\/127\.0\.0\.1:([1-9]\d{0,4})$/;
export const MAX_PORT = 65_535;

export function kubeconfigText(access: Access): string {
  return toYaml(configOf(access));
}

function configOf({ url, certificate, token, namespace }: Access): Fields {
  const cluster = { server: url, "certificate-authority-data": btoa(certificate), extensions: MARK };
  return {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: NAME, cluster }],
    users: [{ name: NAME, user: { token } }],
    contexts: [{ name: NAME, context: { cluster: NAME, user: NAME, ...namespace && { namespace } } }],
    "current-context": NAME,
  };
}

/** Undefined unless the current context is one that Podlab wrote. */
export function accessIn(text: string): Access | undefined {
  const config = parsed(text);
  const named = (key: string, name: unknown): Fields => {
    const list = config[`${key}s`];
    return asFields(Array.isArray(list) && list.find((each) => each?.name === name)?.[key]);
  };
  const context = named("context", config["current-context"]);
  const { server: url, "certificate-authority-data": authority, extensions } = named(
    "cluster",
    context.cluster,
  );
  const { token } = named("user", context.user);
  if (!equal(extensions, MARK) || typeof url !== "string" || typeof authority !== "string") return undefined;
  if (!(Number(OWN_URL.exec(url)?.[1]) <= MAX_PORT)) return undefined;
  if (typeof token !== "string" || !/^[0-9a-f]+$/.test(token)) return undefined;
  const namespace = typeof context.namespace === "string" ? context.namespace : undefined;
  try {
    return { url, certificate: atob(authority), token, namespace };
  } catch {
    return undefined;
  }
}

/** Whether the text holds nothing of the user's, not even a comment. A choice of namespace does not count. */
export function holdsOnly(text: string, access: Access): boolean {
  const config = parsed(text);
  const plain = equal(config.preferences, {}) ? without(config, "preferences") : config;
  return !text.includes("#") && equal(plain, configOf(access));
}

function parsed(text: string): Fields {
  return asFields(orFault(() => parseYaml(text)));
}
