/**
 * The running cluster. Each case is a story of shell commands, and each law is a monitor (see props/model) that
 * watches every write. The last two laws run all the monitors at once, under every kind of fault.
 */
import { assert, assertEquals, assertNotEquals, fc } from "../../lib/dev_deps.ts";
import { createSession, runScript } from "../../lib/shell/session.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import { CALM, scriptOf, stories, type Story } from "../arbitraries/stories.ts";
import { TEAM_CALM, teamStories } from "../arbitraries/team.ts";
import { law } from "../law.ts";
import {
  budgetIsKept,
  closedNodesGetNoPods,
  drainLeavesDaemons,
  patienceIsExact,
} from "../model/disruptions.ts";
import { imageOf, isLive, isServing, type Monitor, play, podsOf } from "../model/play.ts";
import {
  admissionHolds,
  assertTeamRecovered,
  containersTellTheTruth,
  cronKeepsItsPolicy,
  nodesAreNotOverbooked,
  volumesHoldTheirPods,
} from "../model/team.ts";
import {
  awaitsRoom,
  jobKeepsItsPace,
  oneDaemonPerNode,
  replicaSetsKeepCount,
  rolloutStaysInBounds,
  statefulSetKeepsOrder,
} from "../model/workloads.ts";

const BRIEFLY = { runs: 12, script: scriptOf };

law({
  ...BRIEFLY,
  says: "A drain never takes a workload below its disruption budget.",
  when: "The evicted pod is Ready. Failures, taints and rollouts do not ask the budget.",
  lesson: "19-disruption-budgets",
  given: stories("drain", "uncordon"),
  reaches: { "an eviction uses up the budget": 0.15 },
  holds: (story, seen) => void play(story, [budgetIsKept], seen),
});

law({
  ...BRIEFLY,
  says: "A drained node holds only DaemonSet pods, and gets no others until it is uncordoned.",
  when: "The drain succeeds, the node has no static pod, and no other pod tolerates the cordon.",
  lesson: "18-cordon-and-drain",
  given: stories("drain", "uncordon", "scale"),
  reaches: { "a drain succeeds": 0.2, "a pod is placed while a node is cordoned": 0.2 },
  holds: (story, seen) => void play(story, [drainLeavesDaemons, closedNodesGetNoPods], seen),
});

law({
  ...BRIEFLY,
  says: "A NoExecute taint deletes a pod when its tolerationSeconds run out, no sooner and no later.",
  when: "The node has one NoExecute taint. The count starts with the taint or the pod, whichever came last.",
  lesson: "17-no-execute",
  given: stories("taint", "untaint", "sleep"),
  reaches: { "a toleration runs out": 0.15 },
  holds: (story, seen) => void play(story, [patienceIsExact()], seen),
});

law({
  ...BRIEFLY,
  says: "A rollout stays within maxSurge and maxUnavailable.",
  when: "The number of replicas is not being changed. Terminating pods do not count towards the surge.",
  lesson: "22-why-a-rollout-hangs",
  given: stories("setImage"),
  reaches: { "a rollout surges": 0.15, "a rollout dips": 0.15 },
  holds: (story, seen) => void play(story, [rolloutStaysInBounds], seen),
});

law({
  ...BRIEFLY,
  says: "A ReplicaSet has as many live pods as it asks for, even while others are stuck terminating.",
  when: "Nothing refuses its pods.",
  lesson: "17-no-execute",
  given: stories("scale", "fail", "drain"),
  reaches: { "a pod is stuck terminating": 0.1 },
  holds: (story, seen) => void play(story, [replicaSetsKeepCount], seen),
});

law({
  ...BRIEFLY,
  says: "A StatefulSet starts its pods upwards, and stops and updates them downwards, one at a time.",
  when: "Its podManagementPolicy is OrderedReady.",
  lesson: "22-why-a-rollout-hangs",
  given: stories("scale", "setImage"),
  reaches: { "a member is scaled away": 0.1, "a member is updated": 0.1 },
  holds: (story, seen) => void play(story, [statefulSetKeepsOrder], seen),
});

law({
  ...BRIEFLY,
  says: "A DaemonSet has one pod on each node that suits it, cordoned or not, and none elsewhere.",
  when: "It does not surge, and no NoSchedule taint came after its pod.",
  lesson: "08-taints-and-tolerations",
  given: stories("taint", "untaint", "cordon", "updateDaemon"),
  reaches: { "a worker is barred": 0.2 },
  holds: (story, seen) => void play(story, [oneDaemonPerNode], seen),
});

law({
  ...BRIEFLY,
  says: "A Job never runs more pods than its parallelism, or than the completions that it lacks.",
  when: "Terminating pods are not counted.",
  lesson: "18-cordon-and-drain",
  given: stories("taint", "drain"),
  reaches: { "a lost pod is replaced": 0.1 },
  holds: (story, seen) => void play(story, [jobKeepsItsPace], seen),
});

function objectsOf({ store }: World): string {
  return JSON.stringify(store.kinds().sort().flatMap((kind) => store.list(kind)));
}

function historyOf({ store }: World): string[] {
  const writes: string[] = [];
  for (let write = store.head; write.previous; write = write.previous) {
    writes.push(`${write.time} ${write.kind} ${(write.after ?? write.before)!.metadata.name}`);
  }
  return writes;
}

function assertSame(actual: World, expected: World): void {
  assertEquals(historyOf(actual), historyOf(expected));
  assert(objectsOf(actual) === objectsOf(expected), "The same writes left different objects");
}

const followedBy = (story: Story, more: string[]): Story => ({
  ...story,
  commands: [...story.commands, ...more],
});

law({
  says: "The same seed and the same commands give the same history.",
  when: "Always. This is Podlab's promise: a real cluster breaks ties at random.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: stories(),
  runs: 4,
  script: scriptOf,
  holds: (story) => assertSame(play(story).session.world, play(story).session.world),
});

law({
  says: "A fork and its parent never affect each other.",
  when: "Always.",
  lesson: "23-check-your-manifests",
  given: fc.tuple(stories("taint", "setImage", "fail"), stories("untaint", "scale", "drain")),
  runs: 6,
  script: ([story, { commands }]) => [scriptOf(story), "# In a fork:", ...commands, "sleep 400"].join("\n"),
  holds([story, { commands }]) {
    const parent = play(story);
    const { world } = parent.session;
    const [busy, idle] = [forkWorld(world), forkWorld(world)];
    const atFork = objectsOf(world);
    parent.run("sleep 5");
    runScript(createSession(busy), [...commands, "sleep 400"].join("\n"), { out() {}, err() {} });
    parent.run("sleep 400");
    assertSame(world, play(followedBy(story, ["sleep 5", "sleep 400"])).session.world);
    assert(objectsOf(idle) === atFork, "A fork changed though nothing ran in it");
  },
});

const REFUSED = [
  "kubectl create deployment web --image=app:9",
  "kubectl create deployment web --image=app:9 -n nowhere",
  `kubectl patch deployment web -p '{"spec":{"replicas":-1}}'`,
  `kubectl patch statefulset db -p '{"spec":{"replicas":1,"podManagementPolicy":"Parallel"}}'`,
  `kubectl run vip --image=app:1 --overrides='{"spec":{"priorityClassName":"missing"}}'`,
];

law({
  says: "A refused write changes nothing.",
  when: "The command makes one write.",
  lesson: "14-quotas",
  given: stories("scale", "setImage", "taint"),
  runs: 4,
  script: (story) => scriptOf(followedBy(story, REFUSED)),
  holds(story) {
    const { run, session: { world } } = play(story);
    const before = objectsOf(world);
    for (const command of REFUSED) {
      assertNotEquals(run(command).code, 0, `Accepted: ${command}`);
      assert(objectsOf(world) === before, `Changed something: ${command}`);
    }
  },
});

function assertConverged({ store }: World): void {
  const workers = store.list("Node").filter(({ spec }) => !spec?.taints?.length);
  for (const [kind, app] of [["Deployment", "web"], ["StatefulSet", "db"], ["DaemonSet", "agent"]] as const) {
    const { spec } = store.get(kind, "default", app)!;
    const wanted = "replicas" in spec ? spec.replicas! : workers.length;
    const pods = podsOf(store, app).filter((pod) => isLive(pod) || pod.metadata.deletionTimestamp);
    // Such a daemon is unavailable for good, which also holds up its set's rollout.
    if (kind === "DaemonSet" && pods.some(awaitsRoom)) {
      assertEquals(pods.filter((pod) => isServing(pod) || awaitsRoom(pod)).length, wanted);
      continue;
    }
    assertEquals(
      pods.map((pod) => isServing(pod) && imageOf(pod)),
      Array(wanted).fill(imageOf(spec.template)),
      `${app} has not converged`,
    );
  }
  const { conditions = [] } = store.get("Job", "default", "batch")!.status!;
  assert(conditions.some(({ type }) => type === "Complete" || type === "Failed"), "The Job has not ended");
}

const safetyLaws = (): Monitor[] => [
  budgetIsKept,
  drainLeavesDaemons,
  closedNodesGetNoPods,
  patienceIsExact(),
  rolloutStaysInBounds,
  replicaSetsKeepCount,
  statefulSetKeepsOrder,
  oneDaemonPerNode,
  jobKeepsItsPace,
];

law({
  says:
    "Whatever befalls a cluster, every safety law holds at every step, and it converges once the faults stop.",
  when: "The workloads fit the nodes when all are well.",
  lesson: "23-check-your-manifests",
  given: stories().map((story) => followedBy(story, CALM)),
  runs: 25,
  reaches: { "a drain succeeds": 0.1, "a rollout surges": 0.1, "a toleration runs out": 0.1 },
  script: scriptOf,
  holds: (story, seen) => assertConverged(play(story, safetyLaws(), seen).session.world),
});

law({
  says:
    "Whatever befalls a cluster with pools, profiles, policies, volumes, CronJobs and crashes, the same holds.",
  when: "The default profile keeps its filters. The CronJob's pods have a profile that need not.",
  lesson: "23-check-your-manifests",
  given: teamStories.map((story) => followedBy(story, [...TEAM_CALM, ...CALM])),
  runs: 2,
  reaches: { "a container restarts": 0.3, "a CronJob starts a Job": 0.3, "a pod follows its volume": 0.3 },
  script: scriptOf,
  holds(story, seen) {
    const more = [
      admissionHolds,
      containersTellTheTruth,
      cronKeepsItsPolicy(),
      nodesAreNotOverbooked,
      volumesHoldTheirPods,
    ];
    const { world } = play(story, [...safetyLaws(), ...more], seen).session;
    assertConverged(world);
    assertTeamRecovered(world.store);
  },
});
