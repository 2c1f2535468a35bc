/** Limits on disk, and a node's own eviction settings, as a script sees them. */
import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { manifest } from "../manifest/test_manifests.ts";
import { type TestShell, testShell } from "./testing.ts";

/** A pod named p on a node of 1000Mi, whose containers mount the emptyDir at /v. */
function withVolume(emptyDir: object, ...containers: object[]): TestShell {
  const pod = manifest("Pod", "p", {
    volumes: [{ name: "v", emptyDir }],
    containers: containers.map((each, i) => (
      { name: `c${i}`, image: "nginx", volumeMounts: [{ name: "v", mountPath: "/v" }], ...each }
    )),
  });
  const shell = testShell({ nodes: "1x2cpu/1000Mi", files: { "p.json": JSON.stringify(pod) } });
  assertEquals(shell.run("kubectl apply -f p.json").err, "");
  return shell;
}

const why = (shell: TestShell, script: string): string =>
  shell.run(`${script}; sleep 20; podlab why pod/p`).out.replace(/\s+/g, " ");
const configure = (text: string): string =>
  `kubectl annotate --overwrite node node-1 podlab/kubelet-config='${text}' > /dev/null`;

Deno.test("why names the storage limit that a pod passed", () => {
  const limited = { resources: { limits: { "ephemeral-storage": "5Mi" } } };
  const write = (size: string, path: string): string =>
    `kubectl exec p -c c0 -- fallocate -l ${size} ${path}`;
  for (
    const [emptyDir, script, expected] of [
      [{ sizeLimit: "8Mi" }, write("8M", "/v/a"), "the emptyDir v held 8.0Mi, and its sizeLimit is 8Mi"],
      [
        {},
        write("11M", "/v/a"),
        "held 11.0Mi on disk, and the containers' ephemeral-storage limits add up to 10Mi",
      ],
      [{}, write("6M", "/a"), "container c0 held 6.0Mi on disk, and its ephemeral-storage limit is 5Mi"],
      [{}, write("6M", "/v/a"), "pod/p is Running"],
      [{ sizeLimit: "8Mi" }, `${write("9M", "/v/a")}; kubectl exec p -c c0 -- rm /v/a`, "pod/p is Running"],
    ] as const
  ) assertStringIncludes(why(withVolume(emptyDir, limited, limited), script), expected);
});

Deno.test("files in memory outlast their writer, and then count for the pod", () => {
  const shell = withVolume({ medium: "Memory" }, { resources: { limits: { memory: "100Mi" } } });
  const take = (size: string): string => `kubectl exec p -- stress --vm 1 --vm-bytes ${size} --vm-hang 0`;
  assertStringIncludes(
    why(shell, `kubectl exec p -- fallocate -l 70M /v/a; ${take("40M")}`),
    "it wanted 110Mi",
  );
  assertStringIncludes(why(shell, take("50M")), "the pod wanted 120Mi of memory, and its limit is 100Mi");
});

Deno.test("an evictionHard drops the default thresholds, unless they are merged", () => {
  const outcome = (settings: string): string =>
    why(withVolume({}, {}), `${configure(settings)}; podlab load pod/p --ephemeral-storage 90Gi`);
  assertStringIncludes(outcome("evictionHard: {pid.available: 1k}"), "pod/p is Running");
  assertStringIncludes(outcome("{evictionHard: {}, mergeDefaultEvictionSettings: true}"), "pod/p is Failed");
  assertStringIncludes(
    outcome("evictionHard: {nodefs.available: 20G}"),
    "Threshold quantity: 20G, available: 10Gi",
  );
});

Deno.test("a higher memory threshold evicts before the system runs out", () => {
  const script = `${configure("evictionHard: {memory.available: 300Mi}")}; podlab load pod/p --memory 800Mi`;
  assertStringIncludes(why(withVolume({}, {}), script), "Threshold quantity: 300Mi, available: 200Mi");
});

Deno.test("settings that cannot be followed are named in an event", () => {
  const shell = withVolume({}, {});
  for (
    const [settings, fault] of [
      ["evictionSoft: {}", 'the field "evictionSoft" is not simulated'],
      ["evictionHard: {nodefs.inodesFree: 5%}", 'the signal "nodefs.inodesFree" is not simulated'],
      ["evictionHard: {pid.available: 120%}", 'must be a positive quantity or a percentage, not "120%"'],
      ["evictionPressureTransitionPeriod: soon", "must be a duration"],
      ["[]", "it must be a mapping"],
    ]
  ) assertStringIncludes(shell.run(`${configure(settings)}; kubectl events --for node/node-1`).out, fault);
});
