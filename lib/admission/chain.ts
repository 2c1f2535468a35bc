/** The admission plugins, in the order in which the API server runs them. */
import { defaultTolerations } from "./default_tolerations.ts";
import { limitRanger } from "./limit_range.ts";
import { type AdmissionConfig, type AdmissionPlugin, inTurn } from "./plugin.ts";
import { podSecurity } from "./pod_security/pod_security.ts";
import { priority } from "./priority.ts";
import { runtimeClass } from "./runtime_class.ts";
import { serviceAccount } from "./service_account.ts";
import { defaultClass, useProtection } from "./storage.ts";

const PLUGINS: Record<string, (config: AdmissionConfig) => AdmissionPlugin> = {
  LimitRanger: () => limitRanger,
  ServiceAccount: () => serviceAccount,
  PodSecurity: () => podSecurity,
  Priority: () => priority,
  DefaultTolerationSeconds: defaultTolerations,
  DefaultStorageClass: () => defaultClass,
  StorageObjectInUseProtection: () => useProtection,
  RuntimeClass: () => runtimeClass,
};

/** Every plugin that is on, as one. */
export function admissionChain(config: AdmissionConfig): Required<AdmissionPlugin> {
  const enabled = Object.entries(PLUGINS).filter(([name]) => !config.disabled.includes(name));
  return inTurn(enabled.map(([, make]) => make(config)));
}
