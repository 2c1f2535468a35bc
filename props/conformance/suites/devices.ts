/** Dynamic resource allocation: each pod's node or message, and each claim's devices and users, step by step. */
import { conditionOf } from "../../../lib/api/metadata.ts";
import type { Pod, ResourceClaim } from "../../../lib/api/types.ts";
import { create, remove } from "../../../lib/apiserver/calls.ts";
import { stableJson } from "../../../lib/base/records.ts";
import { createWorld } from "../../../lib/cluster/bootstrap.ts";
import { explainPod } from "../../../lib/cluster/decisions.ts";
import { settle } from "../../../lib/world/loop.ts";
import {
  type DeviceScene,
  deviceScenes,
  NAMESPACE,
  objectsOf,
  podOf,
  scriptOf,
} from "../../arbitraries/devices.ts";
import { bodyOf } from "../api.ts";
import type { ControlPlane } from "../control_plane.ts";
import { waitFor } from "../harness/waiting.ts";
import { bothSides, type Suite } from "../suite.ts";

/** What one step led to. `claims` has the allocated claims that the step's pod uses, or after a deletion, all. */
interface Outcome {
  node?: string;
  reason?: string;
  message?: string;
  claims?: string[];
}

/** The name of a claim from a template ends at random. */
const withoutSuffix = (message?: string): string | undefined => message?.replace(/(?<=-use-\d-)\w{5}/, "");

function outcomeOf(pod: Pod | undefined, all: ResourceClaim[]): Outcome {
  if (pod && !pod.spec.nodeName) {
    const { reason, message } = conditionOf(pod, "PodScheduled") ?? {};
    return { reason, message: withoutSuffix(message) };
  }
  const claims = all.filter(({ status }) =>
    status?.allocation && (!pod || status.reservedFor?.some(({ uid }) => uid === pod.metadata.uid))
  );
  return { node: pod?.spec.nodeName, claims: claims.map(describeClaim).sort() };
}

function describeClaim({ metadata, status }: ResourceClaim): string {
  const { devices, nodeSelector } = status!.allocation!;
  const terms = nodeSelector?.nodeSelectorTerms?.map(({ matchExpressions = [], matchFields = [] }) =>
    [...matchExpressions, ...matchFields].map(({ key, values }) => `${key}=${values}`)
  );
  return [
    metadata.generateName ?? metadata.name,
    devices?.results?.map((each) =>
      `${each.request}:${each.pool}/${each.device}${each.adminAccess ? "(admin)" : ""}`
    ),
    `on ${terms ?? "any"} for ${status!.reservedFor?.map(({ name }) => name)}`,
    metadata.finalizers ? "protected" : "unprotected",
  ].join(" ");
}

/** Time for the scheduler's caches to take in what has been written. */
const QUIET_MS = 60;

async function ask(plane: ControlPlane, scene: DeviceScene): Promise<Outcome[]> {
  const { api } = plane;
  await plane.reset();
  const [namespace, ...objects] = objectsOf(scene);
  bodyOf(await api.create(namespace));
  await Promise.all(objects.map(async (object) => bodyOf(await api.create(object))));
  await waitFor("a service account", () => api.get("ServiceAccount", NAMESPACE, "default"), { everyMs: 10 });
  await plane.quiet(3 * QUIET_MS);
  const listClaims = (): Promise<ResourceClaim[]> => api.list<ResourceClaim>("ResourceClaim", NAMESPACE);
  const removePod = async (name: string): Promise<void> => {
    await api.remove("Pod", NAMESPACE, name);
    const isUser = ({ status }: ResourceClaim): boolean =>
      !!status?.reservedFor?.some((user) => user.name === name);
    await waitFor(`the claims of ${name} to be released`, async () => !(await listClaims()).some(isUser), {
      everyMs: 10,
    });
    await plane.quiet(QUIET_MS);
  };
  const outcomes: Outcome[] = [];
  for (const [index, step] of scene.steps.entries()) {
    if ("deletes" in step) {
      await removePod(`pod-${step.deletes}`);
      outcomes.push(outcomeOf(undefined, await listClaims()));
      continue;
    }
    bodyOf(await api.create(podOf(scene, index)!));
    const pod = await waitFor(`a verdict on pod-${index}`, async () => {
      const pod = await api.get<Pod>("Pod", NAMESPACE, `pod-${index}`);
      return pod?.status?.conditions && pod;
    }, { everyMs: 10 });
    outcomes.push(outcomeOf(pod, await listClaims()));
    if (!pod.spec.nodeName) await api.remove("Pod", NAMESPACE, pod.metadata.name);
  }
  return outcomes;
}

function compare(scene: DeviceScene, real: Outcome[]): string[] {
  const world = createWorld({ nodes: objectsOf(scene) });
  const podNamed = (index: number): Pod | undefined => world.store.get("Pod", NAMESPACE, `pod-${index}`);
  for (const [index, step] of scene.steps.entries()) {
    world.hooks.chooseAmongTied = () => real[index].node;
    if (!("deletes" in step)) create(world, podOf(scene, index));
    else if (podNamed(step.deletes)) remove(world, podNamed(step.deletes)!);
    settle(world);
    const pod = podNamed(index);
    const model = outcomeOf(pod, world.store.list("ResourceClaim"));
    // Nodes are filtered side by side, so any one's error may be the one that is reported.
    const errors = model.reason === "SchedulerError"
      ? explainPod(world, pod!)!.nodes.map(({ reasons }) => withoutSuffix(reasons[0]))
      : [];
    if (errors.includes(real[index].message!)) model.message = real[index].message;
    const [wanted, got] = [real[index], model].map((outcome) =>
      stableJson(JSON.parse(JSON.stringify(outcome)))
    );
    if (wanted !== got) return [bothSides(`Step ${index}`, wanted, got)];
    if (pod && !pod.spec.nodeName) remove(world, pod);
    settle(world);
  }
  return [];
}

export const devicesSuite: Suite<DeviceScene, Outcome[]> = {
  name: "devices",
  plane: { kubelet: false, nodeLifecycle: false },
  cases: deviceScenes,
  counts: { live: 8, recorded: 18 },
  ask,
  compare,
  outcome: (_, outcomes) =>
    outcomes.some(({ reason }) => reason === "SchedulerError")
      ? "with an error"
      : outcomes.some(({ reason }) => reason)
      ? "with a pod left out"
      : "all placed",
  script: scriptOf,
};
