/** Where the data of a pod's volume, or of a PersistentVolume, comes from. */
import type { Volume } from "../../../api/types.ts";
import { type Fields, isRecord, own } from "../../../base/records.ts";
import { UNSET } from "../columns/column.ts";
import { fieldLines } from "./generic.ts";
import { field, indent, type Lines } from "./layout.ts";

/** A title, the field that it shows, and what stands for an absent one. */
type Detail = [title: string, key: string, fallback?: string];

const READ_ONLY: Detail = ["ReadOnly", "readOnly", "false"];
const OPTIONAL: Detail = ["Optional", "optional", "false"];

const SOURCES: Record<string, [type: string, ...details: Detail[]]> = {
  configMap: ["ConfigMap (a volume populated by a ConfigMap)", ["Name", "name"], OPTIONAL],
  csi: [
    "CSI (a Container Storage Interface (CSI) volume source)",
    ["Driver", "driver"],
    ["FSType", "fsType"],
    ["VolumeHandle", "volumeHandle"],
    READ_ONLY,
  ],
  emptyDir: ["EmptyDir (a temporary directory that shares a pod's lifetime)", ["Medium", "medium"], [
    "SizeLimit",
    "sizeLimit",
    UNSET,
  ]],
  hostPath: ["HostPath (bare host directory volume)", ["Path", "path"], ["HostPathType", "type"]],
  local: ["LocalVolume (a persistent volume backed by local storage on a node)", ["Path", "path"]],
  nfs: [
    "NFS (an NFS mount that lasts the lifetime of a pod)",
    ["Server", "server"],
    ["Path", "path"],
    READ_ONLY,
  ],
  persistentVolumeClaim: [
    "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
    ["ClaimName", "claimName"],
    READ_ONLY,
  ],
  secret: ["Secret (a volume populated by a Secret)", ["SecretName", "secretName"], OPTIONAL],
};

const PROJECTIONS: Record<string, Detail[]> = {
  configMap: [["ConfigMapName", "name"], OPTIONAL],
  downwardAPI: [["DownwardAPI", "", "true"]],
  secret: [["SecretName", "name"], OPTIONAL],
  serviceAccountToken: [["TokenExpirationSeconds", "expirationSeconds"]],
};

function detailLines(source: Fields, details: Detail[]): Lines {
  return details.map(([title, key, fallback = ""]) => field(title, String(source[key] ?? fallback)));
}

function members(holder: unknown): [string, Fields][] {
  return Object.entries(holder ?? {}).filter((member): member is [string, Fields] => isRecord(member[1]));
}

/** `holder` has one field that is the source. One that has no layout here shows all that it says. */
export function sourceLines(holder: object): Lines {
  return members(holder).map(([key, source]) => {
    if (key === "projected") {
      const parts = (Array.isArray(source.sources) ? source.sources : []).flatMap(members);
      return [
        field("Type", "Projected (a volume that contains injected data from multiple sources)"),
        parts.map(([kind, part]) => detailLines(part, own(PROJECTIONS, kind) ?? [])),
      ];
    }
    const [type, ...details] = own(SOURCES, key) ?? [];
    return type ? [field("Type", type), detailLines(source, details)] : fieldLines({ type: key, ...source });
  });
}

export function volumeLines(volumes: Volume[] = [], namePrefix: string): Lines {
  return volumes.map((volume) => [`${namePrefix}${volume.name}:`, indent(sourceLines(volume))]);
}
