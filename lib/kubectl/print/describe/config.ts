/** Describes ConfigMaps and Secrets. A secret shows the size of each value, and never the value. */
import type { ConfigMap, Secret } from "../../../api/types.ts";
import { byteLength } from "../../../api/validation/names.ts";
import { mapValues, sortedEntries } from "../../../base/records.ts";
import { field, heading, type Lines } from "./layout.ts";

const decodedSize = (base64: string): number => Math.floor(base64.replace(/[=\s]/g, "").length * 3 / 4);

export function describeConfigMap(configMap: ConfigMap): Lines {
  return [
    heading(configMap),
    ["", "Data", "===="],
    sortedEntries(configMap.data).map(([key, value]) => [`${key}:`, "----", value, ""]),
    ["", "BinaryData", "===="],
    sortedEntries(configMap.binaryData).map(([key, value]) => `${key}: ${decodedSize(value)} bytes`),
    "",
  ];
}

export function describeSecret(secret: Secret): Lines {
  const sizes = {
    ...mapValues(secret.data ?? {}, decodedSize),
    ...mapValues(secret.stringData ?? {}, byteLength),
  };
  return [
    heading(secret),
    ["", field("Type", secret.type ?? "Opaque"), "", "Data", "===="],
    sortedEntries(sizes).map(([key, size]) => field(key, `${size} bytes`)),
  ];
}
