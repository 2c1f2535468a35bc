/** Gives the kubelet's rules their view of the world, and stores what they make of a pod. */
import { amountIn } from "../../api/resources.ts";
import type { Container, Pod, PodStatus } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { hostOf } from "../../kubelet/host.ts";
import { demandsOf } from "../../kubelet/life/demand.ts";
import type { PodSync, Surroundings } from "../../kubelet/life/sync.ts";
import { recordEvent } from "../../world/events.ts";
import { wakeKubelet } from "../../world/metrics/demand.ts";
import { asDumped } from "../../world/restored.ts";
import { runtimeOf, runtimes } from "../../world/runtimes.ts";
import { defineMemory, type World } from "../../world/world.ts";
import { unattachedDisks } from "../storage/attachments.ts";
import { memoryOf, readKernelFile } from "./cgroups.ts";

/** `written` gathers the statuses that are stored along the way. */
export function beginSync(world: World, pod: Pod, written: PodStatus[] = []): PodSync {
  const node = world.store.get("Node", "", pod.spec.nodeName!);
  const around: Surroundings = {
    now: world.now,
    config: world.config.kubelet,
    objects: world.store,
    sparesUnknown: world.hooks.caveats !== undefined,
    assumesAbsent: world.hooks.assumesAbsent ?? false,
    isRestored: asDumped(world, pod)?.spec.nodeName !== undefined,
    machine: () => ({
      cpu: amountIn(node?.status?.capacity, "cpu"),
      memory: amountIn(node?.status?.capacity, "memory"),
      ephemeralStorage: amountIn(node?.status?.capacity, "ephemeral-storage"),
    }),
    memoryOf: (container) => memoryOf(world, pod, container),
    kernelFile: (sync, container, path) => readKernelFile(world, sync, container, path),
    awaitsAttachment: () => unattachedDisks(world, pod).length > 0,
    newAddress: () => newAddress(world, pod, node && hostOf(node).ip),
    pullImage: (container) => pullImage(world, pod, container),
    tell: eventsOf(world, pod),
    onStatus(sync): void {
      if (world.hooks.foldsSteps) return;
      written.push(sync.pod.status!);
      sync.pod = updateStatus(world, sync.pod, sync.pod.status);
    },
  };
  return { pod, runtime: runtimeOf(world, pod), around };
}

export function eventsOf(world: World, pod: Pod): Surroundings["tell"] {
  return (type, reason, message, container) => {
    const list = pod.spec.initContainers?.some(({ name }) => name === container?.name)
      ? "initContainers"
      : "containers";
    recordEvent(world, pod, "kubelet", type, reason, message, container && `spec.${list}{${container.name}}`);
  };
}

export function storeSync(world: World, { pod, runtime }: PodSync): void {
  const before = runtimeOf(world, pod);
  if (runtime !== before) {
    runtimes.set(world, pod.metadata.uid!, runtime);
    const isUsing = demandsOf(before).length + demandsOf(runtime).length > 0;
    if (isUsing || runtime.files !== before.files) wakeKubelet(world, pod);
  }
  updateStatus(world, pod, pod.status);
}

/** Each node's next address, as the number of its subnet times 256 plus how many it has given out. */
const nextAddresses = defineMemory<number>("pod addresses");

/** Each node hands out the addresses of its own /24 in turn. */
export function newAddress(world: World, { spec }: Pod, hostIP: string | undefined): string {
  if (spec.hostNetwork && hostIP) return hostIP;
  const next = nextAddresses.get(world, spec.nodeName!) ?? nextAddresses.all(world).size << 8;
  const subnet = next >> 8;
  const used = next & 255;
  nextAddresses.set(world, spec.nodeName!, subnet << 8 | (used + 1) % 253);
  return `10.${244 - (subnet >> 8) % 128}.${subnet & 255}.${2 + used}`;
}

/** By node and image. */
const pulled = defineMemory<true>("pulled images");

/** Every pull succeeds, and takes no time. Only its events are left of it. */
export function pullImage(world: World, pod: Pod, container: Container): void {
  if (world.hooks.warningsOnly) return;
  const { image, imagePullPolicy } = container;
  const tell = (reason: string, message: string): void =>
    eventsOf(world, pod)("Normal", reason, message, container);
  if (imagePullPolicy !== "Always") {
    const key = `${pod.spec.nodeName} ${image}`;
    if (imagePullPolicy === "Never" || pulled.get(world, key)) {
      return tell("Pulled", `Container image "${image}" already present on machine`);
    }
    pulled.set(world, key, true);
  }
  tell("Pulling", `Pulling image "${image}"`);
  tell("Pulled", `Successfully pulled image "${image}"`);
}
