/** The settings of one node's kubelet: the cluster's, unless the Node carries a KubeletConfiguration. */
import { fromUnits, parseQuantity, type Quantity } from "../api/quantity.ts";
import { kernelNamespaceOf } from "../api/sysctls.ts";
import type { Node } from "../api/types.ts";
import { InputError, orFault } from "../base/errors.ts";
import { entry, own } from "../base/records.ts";
import { quoteStart } from "../base/text.ts";
import { parseGoDuration } from "../base/time.ts";
import { parseYaml } from "../manifest/yaml.ts";
import type { KubeletConfig } from "./config.ts";

export const SETTINGS_ANNOTATION = "podlab/kubelet-config";

/** The resource that each signal watches. Images and containers share one disk. */
const SIGNALS = {
  "memory.available": "memory",
  "nodefs.available": "ephemeral-storage",
  "imagefs.available": "ephemeral-storage",
  "pid.available": "pids",
} as const;

type Signal = keyof typeof SIGNALS;

/** An amount, or a share of the whole. */
type Threshold = Quantity | number;

interface Settings {
  allowedUnsafeSysctls?: string[];
  evictionHard?: Map<Signal, Threshold>;
  mergeDefaultEvictionSettings?: boolean;
  evictionPressureTransitionPeriod?: number;
}

const NODEFS_SHARE = Math.fround(0.1);

/** The hard thresholds on a resource of which the node has `size`. As upstream, an `evictionHard` drops the defaults. */
export function thresholdsOf(node: Node, config: KubeletConfig, resource: string, size: number): Quantity[] {
  const { evictionHard, mergeDefaultEvictionSettings } = settingsOf(node);
  const defaults: [Signal, Threshold][] = [
    ["memory.available", fromUnits(config.evictionHard.memory, "binary")],
    ["imagefs.available", config.evictionHard.disk],
    ["nodefs.available", Math.min(NODEFS_SHARE, config.evictionHard.disk)],
  ];
  return [
    ...new Map([...!evictionHard || mergeDefaultEvictionSettings ? defaults : [], ...evictionHard ?? []]),
  ]
    .filter(([signal, value]) =>
      SIGNALS[signal] === resource && (size < Infinity || typeof value !== "number")
    )
    .map(([, value]) => typeof value === "number" ? fromUnits(Math.floor(size * value), "binary") : value);
}

export function transitionPeriodOf(node: Node, config: KubeletConfig): number {
  return settingsOf(node).evictionPressureTransitionPeriod || config.evictionPressureTransitionPeriod;
}

export function unsafeSysctlsOf(node: Node): string[] {
  return settingsOf(node).allowedUnsafeSysctls ?? [];
}

/** Why the node's annotation is ignored, if it is. */
export function settingsFault(node: Node): string | undefined {
  const settings = readOnce(node);
  return settings instanceof InputError ? settings.detail : undefined;
}

function settingsOf(node: Node): Settings {
  const settings = readOnce(node);
  return settings instanceof InputError ? {} : settings;
}

const known = new WeakMap<object, Settings | InputError>();

function readOnce({ metadata: { annotations } }: Node): Settings | InputError {
  const text = own(annotations, SETTINGS_ANNOTATION);
  return text === undefined ? {} : entry(known, annotations!, () => orFault(() => readSettings(text)));
}

function fieldsOf(value: unknown, what: string): [string, unknown][] {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new InputError(`${what} must be a mapping`);
}

function readSettings(text: string): Settings {
  const settings: Settings = {};
  for (const [field, value] of fieldsOf(parseYaml(text), "it")) {
    if (field === "evictionHard") settings[field] = new Map(fieldsOf(value, field).map(readThreshold));
    else if (field === "allowedUnsafeSysctls") settings[field] = readSysctls(value);
    else if (field === "mergeDefaultEvictionSettings") {
      if (typeof value !== "boolean") throw new InputError(`${field} must be true or false`);
      settings[field] = value;
    } else if (field === "evictionPressureTransitionPeriod") {
      const seconds = parseGoDuration(String(value)) ?? -1;
      if (seconds < 0) throw new InputError(`${field} must be a duration, such as 30s`);
      settings[field] = seconds;
    } else if (field !== "apiVersion" && field !== "kind") {
      throw new InputError(`the field ${quoteStart(field)} is not simulated`);
    }
  }
  return settings;
}

function readSysctls(value: unknown): string[] {
  if (!Array.isArray(value)) throw new InputError("allowedUnsafeSysctls must be a list");
  return value.map(String).map((pattern) => {
    if (/^[-\w./]+\*?$/.test(pattern) && kernelNamespaceOf(pattern)) return pattern;
    throw new InputError(`the sysctls ${quoteStart(pattern)} are not known to be namespaced`);
  });
}

function readThreshold([name, value]: [string, unknown]): [Signal, Threshold] {
  if (!Object.hasOwn(SIGNALS, name)) {
    const choice = Object.keys(SIGNALS).join(", ");
    throw new InputError(`the signal ${quoteStart(name)} is not simulated: choose from ${choice}`);
  }
  const [signal, text] = [name as Signal, String(value)];
  if (/^\d+(\.\d+)?%$/.test(text) && parseFloat(text) <= 100) {
    // 100% turns a signal off, as 0% does. The kubelet's shares are 32-bit floats.
    return [signal, text === "100%" ? 0 : Math.fround(Math.fround(parseFloat(text)) / 100)];
  }
  const amount = orFault(() => parseQuantity(text));
  if (!(amount instanceof InputError) && amount.nanos > 0n) return [signal, amount];
  throw new InputError(`${signal} must be a positive quantity or a percentage, not ${quoteStart(text)}`);
}
