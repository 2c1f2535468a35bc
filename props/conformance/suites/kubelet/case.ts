/** A case for real nodes: a shell script, whose header comments say what it runs on. */
import { hashText } from "../../../../lib/base/hash.ts";

export interface Hardware {
  nodes: number;
  cpus: number;
  memoryMib: number;
  /** What all pods together may use. The rest is reserved for the system. */
  podMemoryMib?: number;
  /** How many 2Mi pages the kernel sets aside. */
  hugePages?: number;
  /** More lines of KubeletConfiguration. */
  kubelet: string[];
}

export interface KubeletCase {
  name: string;
  text: string;
  hardware: Hardware;
  /** Whether it runs beside other cases, on the default node. */
  sharesNode: boolean;
  namespace: string;
}

export const DEFAULT_HARDWARE: Hardware = { nodes: 1, cpus: 1, memoryMib: 2048, kubelet: [] };
const SETUPS = new Map<string, Partial<Hardware>>([
  ["default", {}],
  ["alone", {}],
  ["reserved", { podMemoryMib: 1000 }],
  ["two", { nodes: 2 }],
]);

function sizeOf(name: string, size: string): Partial<Hardware> {
  const [, cpus, amount, unit] = /^([1-8])cpu\/([1-9]\d*)([MG])i$/.exec(size) ?? [];
  if (!cpus) throw new Error(`${name}.sh: "# size: ${size}" is not like 2cpu/3Gi`);
  return { cpus: Number(cpus), memoryMib: Number(amount) * (unit === "G" ? 1024 : 1) };
}

export function parseCase(name: string, text: string): KubeletCase {
  if (!/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(name)) {
    throw new Error(`${name}.sh: a case's name must be fit for a namespace`);
  }
  const headers = (key: string): string[] =>
    [...text.matchAll(new RegExp(`^# ${key}: (.+)`, "gm"))].map(([, value]) => value.trimEnd());
  const [[setup = "default"], [size], kubelet, [pages]] = ["node", "size", "kubelet", "hugepages"].map(
    headers,
  );
  if (!SETUPS.has(setup)) {
    throw new Error(`${name}.sh: "# node: ${setup}" is not one of ${[...SETUPS.keys()].join(", ")}`);
  }
  const sharesNode = setup === "default" && !size && !pages && kubelet.length === 0;
  return {
    name,
    text,
    hardware: {
      ...DEFAULT_HARDWARE,
      ...SETUPS.get(setup),
      ...size ? sizeOf(name, size) : {},
      kubelet,
      ...pages && { hugePages: Number(pages) },
    },
    sharesNode,
    namespace: sharesNode ? name : "default",
  };
}

/** Changes with anything that the real side is given, which comments and blank lines are not. */
export function fingerprint({ text, hardware, namespace }: KubeletCase): string {
  const given = JSON.stringify([hardware, namespace, text.split("\n").filter((line) => /^[^#]/.test(line))]);
  return `${given.length}-${(hashText(given, 0) >>> 0).toString(16)}`;
}
