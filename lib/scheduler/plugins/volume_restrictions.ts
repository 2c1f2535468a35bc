/** Storage that pods cannot share: a ReadWriteOncePod claim anywhere, or a raw disk on the same node. */
import { claimNamesOf } from "../../api/pods.ts";
import type { Pod, Volume } from "../../api/types.ts";
import { departedPod, everyPod, isNewNode } from "../changes.ts";
import { claimsOf, missingClaim, volumeFailure } from "../claims.ts";
import { also, type Context, type Failure, type Plugin } from "../framework.ts";
import { listPods, podNames } from "../pod_names.ts";

export const volumeRestrictions = (): Plugin => ({
  preFilter({ pod, snapshot }) {
    const missing = pod.spec.volumes?.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? [])
      .find((name) => !snapshot.objects.get("PersistentVolumeClaim", pod.metadata.namespace, name));
    return missing === undefined ? undefined : { refusal: missingClaim(missing) };
  },

  filter(context) {
    const { pod } = context;
    if (!pod.spec.volumes) return undefined;
    const disks = pod.spec.volumes.filter((volume) => diskOf(volume) !== undefined);
    const rivals = rivalsFor(context);
    if (disks.length + rivals.length === 0) return undefined;
    return (node) => {
      const sharers = node.pods.filter(({ spec }) =>
        spec.volumes?.some((theirs) => disks.some((ours) => clash(ours, theirs)))
      );
      const failures = sharers.length > 0 ? [diskInUse(pod, sharers)] : undefined;
      // The dry run of preemption takes pods off their nodes.
      const present = rivals.filter((rival) =>
        context.snapshot.node(rival.pod.spec.nodeName)!.pods.includes(rival.pod)
      );
      // Kubernetes takes a claim to have one user, so any one that goes frees it, even if nodeName let in two.
      const stillHeld = new Set(rivals.map(({ claim }) => claim)).size - (rivals.length - present.length);
      return stillHeld > 0 ? also(failures, claimInUse(pod, present)) : failures;
    };
  },

  retry(change) {
    const isNewClaim = change.kind === "PersistentVolumeClaim" && change.before === undefined;
    if (isNewClaim) return (pod) => claimNamesOf(pod).includes(change.after!.metadata.name);
    return isNewNode(change) || departedPod(change)?.spec.volumes ? everyPod : undefined;
  },
});

interface Rival {
  pod: Pod;
  claim: string;
}

/** The pods that already use one of this pod's ReadWriteOncePod claims. */
function rivalsFor({ pod, snapshot }: Context): Rival[] {
  return claimsOf(pod, snapshot.objects)
    .filter(({ spec }) => spec.accessModes?.includes("ReadWriteOncePod"))
    .flatMap(({ metadata: { name, namespace } }) =>
      snapshot.storage.nodesUsing(namespace, name).flatMap((node) => snapshot.node(node)?.pods ?? [])
        .filter((other) => other.metadata.namespace === namespace && claimNamesOf(other).includes(name))
        .map((other) => ({ pod: other, claim: name }))
    );
}

/** The names that a disk goes by, and whether readers may share it. */
function diskOf(
  { gcePersistentDisk: gce, awsElasticBlockStore: aws, iscsi, rbd }: Volume,
): { names: string[]; shared?: boolean } | undefined {
  if (gce) return { names: [`gce ${gce.pdName}`], shared: gce.readOnly };
  if (aws) return { names: [`aws ${aws.volumeID}`] };
  if (iscsi) return { names: [`iscsi ${iscsi.iqn}`], shared: iscsi.readOnly };
  if (rbd) {
    return {
      names: rbd.monitors?.map((monitor) => `rbd ${monitor} ${rbd.pool} ${rbd.image}`) ?? [],
      shared: rbd.readOnly,
    };
  }
}

function clash(ours: Volume, theirs: Volume): boolean {
  const [a, b] = [diskOf(ours), diskOf(theirs)];
  return !!a && !!b && !(a.shared && b.shared) && a.names.some((name) => b.names.includes(name));
}

function diskInUse(pod: Pod, sharers: Pod[]): Failure {
  const pods = podNames(sharers);
  return volumeFailure(
    "node(s) had no available disk",
    `the same disk is mounted by ${listPods(pod, pods)}`,
    { pods },
  );
}

function claimInUse(pod: Pod, rivals: Rival[]): Failure {
  const [claims, pods] = [rivals.map(({ claim }) => claim), podNames(rivals.map((rival) => rival.pod))];
  return volumeFailure(
    "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
    `claim ${claims[0]} allows one pod, and ${listPods(pod, pods)} has it`,
    { claims, pods },
  );
}
