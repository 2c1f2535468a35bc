/** A real cluster's dump: it must load as it stood, and a drain of it must end as the real one did. */
import { takeIn } from "../../../lib/advice/intake/intake.ts";
import { controllerOf, isTerminating } from "../../../lib/api/metadata.ts";
import type { KubeObject, Pod } from "../../../lib/api/types.ts";
import { drainNode } from "../../../lib/client/drain.ts";
import { connect } from "../../../lib/cluster/connect.ts";
import { readDocuments } from "../../../lib/manifest/documents.ts";
import { sleep } from "../../../lib/world/loop.ts";
import { bothSides, type Suite } from "../suite.ts";
import { CLUSTER } from "./dump/cluster.ts";

/** The node to drain. */
type Case = string;

interface Answer {
  dump: KubeObject[];
  /** The pods that the drain could not evict, and the workloads of those that it left Pending. */
  blocked: string[];
  pending: string[];
}

const NODES = ["n1", "n2"];
const KINDS = "nodes,all,pdb,pvc,pv,priorityclasses,controllerrevisions,namespaces";

/** People dump less than everything. */
const LEFT_OUT = [
  [],
  ["ControllerRevision", "Namespace", "PriorityClass", "PersistentVolume", "PersistentVolumeClaim"],
  ["ReplicaSet", "PersistentVolume"],
  ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "ControllerRevision"],
];

const drainCommand = (node: string): string =>
  `kubectl drain ${node} --ignore-daemonsets --force --timeout=4s`;
const placesOf = (pods: Pod[]): string[] =>
  pods.map(({ metadata, spec, status }) =>
    `${metadata.name} ${metadata.uid} ${spec.nodeName} ${status?.phase}`
  )
    .sort();
const pendingAmong = (pods: Pod[]): string[] =>
  pods.filter(({ spec }) => !spec.nodeName).map(({ metadata }) => metadata.labels!.app).sort();

function compareWithout(kinds: string[], node: Case, real: Answer): string[] {
  const items = real.dump.filter(({ kind }) => !kinds.includes(kind));
  const { world, findings } = takeIn(
    readDocuments(JSON.stringify({ apiVersion: "v1", kind: "List", items })),
  );
  const difference = (what: string, theirs: string[], ours: string[]): string[] =>
    theirs.join() === ours.join()
      ? []
      : [bothSides(`${what}, without [${kinds}]`, theirs.join(", "), ours.join(", "))];
  sleep(world, 60);
  const places = placesOf(world.store.list("Pod"));
  const { blocked } = drainNode(connect(world), node, {
    ignoreDaemonSets: true,
    deleteEmptyDirData: false,
    force: true,
  });
  return [
    ...difference(
      "Complaints",
      [],
      findings.filter(({ severity }) => severity !== "note").map((f) => f.message),
    ),
    ...difference("Pods", placesOf(items.filter(({ kind }) => kind === "Pod") as Pod[]), places),
    ...difference("Blocked", real.blocked, blocked.map(({ pod }) => pod.metadata.name).sort()),
    ...difference("Pending", real.pending, pendingAmong(world.store.list("Pod"))),
  ];
}

export const dumpSuite: Suite<Case, Answer> = {
  name: "dump",
  plane: {},
  cases: NODES,
  counts: { live: NODES.length, recorded: NODES.length },

  async ask(plane, node) {
    await plane.reset();
    await plane.bash(CLUSTER);
    await plane.quiet(2000);
    const { stdout } = await plane.bash(`kubectl get ${KINDS} -A -o json`);
    await plane.bash(drainCommand(node));
    await plane.quiet(1000);
    const pods = await plane.api.list<Pod>("Pod");
    const blocked = pods.filter((pod) =>
      pod.spec.nodeName === node && !isTerminating(pod) && controllerOf(pod)?.kind !== "DaemonSet"
    );
    return {
      dump: JSON.parse(stdout).items,
      blocked: blocked.map(({ metadata }) => metadata.name).sort(),
      pending: pendingAmong(pods),
    };
  },

  compare: (node, real) => LEFT_OUT.flatMap((kinds) => compareWithout(kinds, node, real)),
  outcome: (_node, { blocked }) => blocked.length > 0 ? "blocked" : "drained",
  script: (node) => `${CLUSTER}\n${drainCommand(node)}\n`,
};
