/** Puts a case to the real scheduler. */
import type { Pod } from "../../../../lib/api/types.ts";
import { conditionOf } from "../../../../lib/api/metadata.ts";
import { bodyOf } from "../../api.ts";
import type { ControlPlane } from "../../control_plane.ts";
import type { Answer, Placed } from "./answer.ts";
import { boundPodsOf, type Case, nodesOf, probeOf } from "./cases.ts";
import type { Manifest } from "./fixtures.ts";
import { catchUp, createAll, firstAttemptAt, prepareStage, type Stage } from "./stage.ts";

/** The statuses with which admission and validation refuse a pod. */
const REFUSALS = [403, 422];
const stages = new WeakMap<ControlPlane, Stage>();

/** No two cases share a name, so the scheduler's late work on one, such as a preemption, misses the next. */
function renamed<T>(value: T, turn: number): T {
  return JSON.parse(JSON.stringify(value).replace(/"node-(?=\d)/g, `"turn${turn}-node-`));
}

const originalName = (node: string): string => node.replace(/^turn\d+-/, "");

export async function askKubernetes(plane: ControlPlane, item: Case): Promise<Answer> {
  const stage = stages.get(plane) ?? await prepareStage(plane);
  stages.set(plane, stage);
  const { api } = plane;
  const turn = ++stage.turns;
  const [nodes, pods] = renamed([nodesOf(item), boundPodsOf(item)], turn);
  const remove = ({ kind, metadata }: Manifest): Promise<void> =>
    api.remove(kind, metadata.namespace, metadata.name);
  await Promise.all([...stage.leftovers.map(remove), createAll(api, [...nodes, ...pods])]);
  stage.leftovers = [...nodes, ...pods];
  await catchUp(stage, nodes[0].metadata.name);

  const probe = renamed(probeOf(item), turn);
  const name = probe.metadata.name = `probe-${turn}`;
  const verdict = new Promise<Pod>((resolve) => {
    stage.onVerdict = (pod) => pod.metadata.name === name && resolve(pod);
  });
  const reply = await api.create(probe);
  if (REFUSALS.includes(reply.status)) {
    return {
      outcome: "invalid",
      message: (reply.body as { message: string }).message.replace(name, "probe"),
    };
  }
  bodyOf(reply);
  const log = await firstAttemptAt(stage, `${probe.metadata.namespace}/${name}`);
  const pod = await verdict;
  await remove(probe);
  return answerFrom(pod, log.split("\n").filter((line) => line.includes(`/${name}"`)).join("\n"));
}

function answerFrom(pod: Pod, log: string): Answer {
  // A pod whose claim waits for it gets a node, but is not bound, because no volume may be reserved.
  const node = pod.spec.nodeName ?? log.match(/"AssumePodVolumes".* node="(.+?)"/)?.[1];
  if (node === undefined) {
    const outcome = pod.status?.nominatedNodeName ? "preempting" : "unschedulable";
    return { outcome, message: conditionOf(pod, "PodScheduled")?.message ?? "" };
  }
  const feasible: Placed["feasible"] = { [originalName(node)]: {} };
  for (
    const [, plugin, scored, points] of log.matchAll(
      /"Plugin scored node.* plugin="(\w+)" node="(.+?)" score=(\d+)/g,
    )
  ) {
    const scores = feasible[originalName(scored)] ??= {};
    if (points !== "0") scores[plugin] = Number(points);
  }
  return { outcome: "placed", node: originalName(node), feasible };
}
