/** A real control plane, made ready to take one case after another. */
import type { PersistentVolume, PersistentVolumeClaim, Pod } from "../../../../lib/api/types.ts";
import { type Api, bodyOf, pathOf } from "../../api.ts";
import type { ControlPlane } from "../../control_plane.ts";
import { waitFor } from "../../harness/waiting.ts";
import {
  type Manifest,
  NAMESPACES,
  OWNERS,
  PRIORITY_CLASSES,
  RUNTIME_CLASSES,
  SERVICES,
  STORAGE,
} from "./fixtures.ts";

export interface Stage {
  plane: ControlPlane;
  /** How many cases have begun. */
  turns: number;
  /** The scheduler's log since the current case began. */
  log: string;
  /** The pods and nodes that the last case left behind. */
  leftovers: Manifest[];
  /** Hears of each pod that the scheduler has bound or turned down. */
  onVerdict?(pod: Pod): void;
}

/** Bound to a node that does not exist, so it bears on no decision. */
const MARKER: Manifest = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "marker", namespace: "default" },
  spec: { nodeName: "nowhere", containers: [{ name: "app", image: "app" }] },
};

/** Stops the scheduler from reserving a free volume, which would change every later case. */
const KEEP_VOLUMES_FREE: Manifest[] = Object.entries({
  ValidatingAdmissionPolicy: {
    matchConstraints: {
      resourceRules: [{
        apiGroups: [""],
        apiVersions: ["v1"],
        operations: ["UPDATE"],
        resources: ["persistentvolumes"],
      }],
    },
    validations: [{ expression: "false" }],
  },
  ValidatingAdmissionPolicyBinding: { policyName: "keep-volumes-free", validationActions: ["Deny"] },
}).map(([kind, spec]) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind,
  metadata: { name: "keep-volumes-free" },
  spec,
}));

const marked = (mark: number): object => ({ metadata: { annotations: { mark: String(mark) } } });

export async function createAll(api: Api, objects: Manifest[]): Promise<void> {
  await Promise.all(objects.map(async (object) => bodyOf(await api.create(object))));
}

async function volumesAreSettled(api: Api): Promise<boolean> {
  const volumes = await api.list<PersistentVolume>("PersistentVolume");
  const claims = await api.list<PersistentVolumeClaim>("PersistentVolumeClaim");
  return volumes.every(({ status }) => status?.phase !== "Pending") &&
    claims.every(({ spec, status }) => !spec.volumeName || status?.phase === "Bound");
}

export async function prepareStage(plane: ControlPlane): Promise<Stage> {
  const { api } = plane;
  const storage = STORAGE.flat();
  const isClaim = ({ kind }: Manifest): boolean => kind === "PersistentVolumeClaim";
  await createAll(api, [
    ...NAMESPACES,
    ...PRIORITY_CLASSES,
    ...RUNTIME_CLASSES,
    MARKER,
    ...storage.filter((each) => !isClaim(each)),
  ]);
  await createAll(api, [...SERVICES, ...OWNERS, ...storage.filter(isClaim)]);
  await waitFor("the volumes to be bound", () => volumesAreSettled(api));
  for (const policy of KEEP_VOLUMES_FREE) {
    const plural = policy.kind.toLowerCase().replace(/y$/, "ie") + "s";
    bodyOf(await api.request("POST", `/apis/${policy.apiVersion}/${plural}`, policy));
  }
  const volume = `${pathOf("PersistentVolume", undefined, "local-small")}?dryRun=All`;
  await waitFor(
    "the volumes to be locked",
    async () => (await api.request("PATCH", volume, marked(0))).status === 422,
  );
  await plane.quiet();

  const stage: Stage = { plane, turns: 0, log: "", leftovers: [] };
  api.watch<Pod>(`${pathOf("Pod")}?labelSelector=probe`, ({ object: pod }) => {
    if (pod.status?.conditions) stage.onVerdict?.(pod);
  });
  return stage;
}

async function waitForLog(stage: Stage, ...lines: string[]): Promise<void> {
  await waitFor(`the scheduler to log ${lines.join(" and ")}`, async () => {
    stage.log += await stage.plane.schedulerLog();
    return lines.every((line) => stage.log.includes(line));
  }, { everyMs: 2 });
}

/**
 * Waits until the scheduler's cache holds every write so far. It handles the events of one kind in order,
 * so once it logs a last touch to a node and to a bound pod, it has finished with all that came before.
 */
export async function catchUp(stage: Stage, node: string): Promise<void> {
  const { api } = stage.plane;
  await stage.plane.schedulerLog();
  stage.log = "";
  const paths = [pathOf("Node", undefined, node), pathOf("Pod", "default", "marker")];
  await Promise.all(paths.map(async (path) => bodyOf(await api.request("PATCH", path, marked(stage.turns)))));
  await waitForLog(
    stage,
    `"Update event for node" node="${node}"`,
    `"Update event for scheduled pod" pod="default/marker"`,
  );
}

/** The log up to the end of the first attempt to place a pod, named as "namespace/name". */
export async function firstAttemptAt(stage: Stage, pod: string): Promise<string> {
  const ending = new RegExp(`"(Successfully bound|Unable to schedule|Error scheduling) pod.* pod="${pod}"`);
  return await waitFor(`the scheduler to finish with ${pod}`, async () => {
    stage.log += await stage.plane.schedulerLog();
    const end = stage.log.search(ending);
    return end >= 0 && stage.log.slice(0, end);
  }, { everyMs: 2 });
}
