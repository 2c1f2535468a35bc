/** Volumes that a pod waits for, or that its kubelet cannot use. */
import { cite, type Rule } from "../../api/rules.ts";
import { isKind } from "../../api/metadata.ts";
import type { Pod, Volume } from "../../api/types.ts";
import { HOSTNAME_LABEL, REQUIRED } from "../../api/well_known.ts";
import { templateOf } from "../../api/workloads.ts";
import type { VolumeFault } from "../../kubelet/life/volumes.ts";
import type { Change, Ladder } from "../remedies/change.ts";
import { createClaim } from "./claims.ts";
import { nodeIdeas } from "../remedies/new_nodes.ts";
import { type Conflict, conflictsOf, faultsOf, isStarting } from "../why/volumes.ts";
import type { Advisor, Plight } from "./advisor.ts";

export const unusableVolumes: Advisor = {
  rules: (plight) => [
    ...faultsIn(plight).map((fault) => faultRule(plight.pod, fault)),
    ...conflictsOf(plight.world, plight.pod).map((conflict) => conflictRule(plight, conflict)),
  ],
  ideas: (plight, _rules, missing) => [
    ...faultsIn(plight).flatMap((fault) => againstFault(plight, fault)).map((change) => [change]),
    ...conflictsOf(plight.world, plight.pod).length > 0
      ? againstConflict(plight).map((change) => [change])
      : [],
    ...moreNodes(plight, missing),
  ],
};

const faultsIn = ({ world, pod }: Plight): VolumeFault[] => isStarting(pod) ? faultsOf(world, pod) : [];
const fieldOf = ({ spec }: Pod, volume: Volume): string => `spec.volumes[${spec.volumes!.indexOf(volume)}]`;

const NEEDS_CLAIM = "A pod does not start until each claim that it mounts is there and is bound.";
const RULES: Record<VolumeFault["cause"]["type"], string> = {
  plugin: "The API server accepts types of volume that no kubelet can mount. A CSI driver takes their place.",
  missingClaim: NEEDS_CLAIM,
  unboundClaim: `${NEEDS_CLAIM} One that waits for its first consumer is bound only by the scheduler.`,
  foreignClaim: "An ephemeral volume uses only a claim that was made for its pod.",
  mode: "A volume's volumeMode decides whether a container takes it as a folder or as a device.",
  affinity: "The kubelet checks a volume's node affinity, even where the scheduler was bypassed.",
};

function faultRule(pod: Pod, { cause, volume }: VolumeFault): Rule {
  const bound = "persistentVolume" in cause && cause.persistentVolume;
  const field = cause.type === "plugin"
    ? cause.source
    : cause.type === "mode"
    ? "volumeMode"
    : "nodeAffinity";
  const claim = (cause.type === "unboundClaim" || cause.type === "foreignClaim") &&
    { kind: "PersistentVolumeClaim", namespace: pod.metadata.namespace, name: cause.claim };
  return {
    id: `volume.${cause.type}`,
    text: RULES[cause.type],
    by: bound ? [cite(bound, `spec.${field}`)] : claim ? [claim] : [],
    fields: [fieldOf(pod, volume)],
  };
}

function conflictRule({ pod }: Plight, { disk: { persistentVolume, volume } }: Conflict): Rule {
  const { namespace, name } = persistentVolume?.spec.claimRef ?? {};
  return {
    id: "volume.multiAttach",
    text: "ReadWriteOnce means one node, and the scheduler does not look at where a volume is attached.",
    by: name ? [{ kind: "PersistentVolumeClaim", namespace, name, path: "spec.accessModes" }] : [],
    fields: [fieldOf(pod, volume)],
  };
}

function againstFault({ pod, subject }: Plight, { cause, volume }: VolumeFault): Change[] {
  if (cause.type === "plugin" && !cause.persistentVolume) {
    const claimName = `${subject.metadata.name}-${volume.name}`;
    return [{
      type: "podSpec",
      summary: `Replace the ${cause.source} volume ${volume.name} with a claim, which starts empty`,
      patch: { volumes: [{ name: volume.name, [cause.source]: null, persistentVolumeClaim: { claimName } }] },
      more: [createClaim(pod, claimName)],
    }];
  }
  const isPinned = (templateOf(subject) ?? pod).spec.nodeName !== undefined;
  return isPinned && (cause.type === "unboundClaim" || cause.type === "affinity")
    ? [{
      type: "podSpec",
      summary: "Drop nodeName, so that the scheduler chooses",
      patch: { nodeName: null },
    }]
    : [];
}

function againstConflict({ world, pod, subject }: Plight): Change[] {
  const [{ node, holders: [holder] }] = conflictsOf(world, pod);
  const changes: Change[] = [];
  if (isKind(subject, "Deployment") && subject.spec.strategy?.type !== "Recreate") {
    changes.push({
      type: "patch",
      summary: "Set strategy: Recreate, which stops the old pod before it starts the new",
      target: subject,
      patch: { spec: { strategy: { type: "Recreate", rollingUpdate: null } } },
    });
  }
  const labels = holder && (templateOf(subject)?.metadata?.labels ?? {});
  const isReplica = labels &&
    Object.entries(labels).every(([key, value]) => holder.metadata.labels?.[key] === value);
  const matchLabels = isReplica && subject.kind !== "Pod" ? labels : holder?.metadata.labels;
  if (!matchLabels) return changes;
  const terms = pod.spec.affinity?.podAffinity?.[REQUIRED] ?? [];
  const together = { labelSelector: { matchLabels }, topologyKey: HOSTNAME_LABEL };
  return [...changes, {
    type: "podSpec",
    summary: `Keep the pods that share the volume on one node, now ${node}, with a podAffinity`,
    patch: { affinity: { podAffinity: { [REQUIRED]: [...terms, together] } } },
  }];
}

/** A new node has the same attach limit as the one that it copies. */
function moreNodes({ world, pod, nodes, subject }: Plight, missing: number): Ladder[] {
  const full = nodes.find(({ rejections }) =>
    rejections.length === 1 && rejections[0].facts.type === "volumeCount"
  );
  if (!full || subject.kind === "DaemonSet") return [];
  return nodeIdeas(world, pod, missing, [world.store.get("Node", undefined, full.name)!]);
}
