import { isReady } from "../../api/pods.ts";
import { assertEquals } from "../../dev_deps.ts";
import { workload } from "../../manifest/test_manifests.ts";
import { type TestShell, testShell } from "../../shell/testing.ts";
import { commit } from "../../world/world.ts";

/** A shell with one workload, `app`, whose pods take 10 s to become Ready. */
function shellWith(kind: string, spec: object = {}): TestShell {
  const readinessProbe = { tcpSocket: { port: 80 }, initialDelaySeconds: 10 };
  const object = workload(kind, "app", { containers: [{ name: "c", image: "v1", readinessProbe }] }, spec);
  const shell = testShell({ nodes: "3x4cpu/8Gi", files: { "app.json": JSON.stringify(object) } });
  assertEquals(shell.run("kubectl apply -f app.json").err, "");
  return shell;
}

const pods = ({ session }: TestShell) => session.world.store.list("Pod", "default");
const images = (shell: TestShell) =>
  pods(shell).map(({ metadata, spec }) => `${metadata.name}=${spec.containers[0].image}`).sort().join(" ");
const claims = ({ session }: TestShell) =>
  session.world.store.list("PersistentVolumeClaim").map(({ metadata }) => metadata.name).sort();

/** Rolls out a new image, and gives its duration, the fewest Ready pods and the most pods on the way. */
function roll(shell: TestShell, kind: string): number[] {
  const { world } = shell.session;
  shell.run(`kubectl rollout status ${kind}/app`);
  const start = world.now;
  let [fewest, most] = [Infinity, 0];
  world.watchers.add(() => {
    fewest = Math.min(fewest, pods(shell).filter(isReady).length);
    most = Math.max(most, pods(shell).filter(({ metadata }) => !metadata.deletionTimestamp).length);
  });
  assertEquals(shell.run(`kubectl set image ${kind}/app c=v2 && kubectl rollout status ${kind}/app`).code, 0);
  return [world.now - start, fewest, most];
}

Deno.test("a rolling update keeps to its bounds", () => {
  const daemon = (rollingUpdate: object) => shellWith("DaemonSet", { updateStrategy: { rollingUpdate } });
  assertEquals(roll(shellWith("Deployment", { replicas: 3 }), "deploy"), [30, 3, 4]);
  assertEquals(roll(daemon({}), "ds"), [30, 2, 3]);
  assertEquals(roll(daemon({ maxUnavailable: "50%" }), "ds"), [20, 1, 3]);
  assertEquals(roll(daemon({ maxUnavailable: 0, maxSurge: 1 }), "ds").slice(1), [3, 4]);
  assertEquals(roll(shellWith("StatefulSet", { replicas: 3 }), "sts"), [30, 2, 3]);
});

Deno.test("OnDelete replaces only the pods that are deleted", () => {
  for (const kind of ["DaemonSet", "StatefulSet"]) {
    const shell = shellWith(kind, { updateStrategy: { type: "OnDelete" } });
    shell.run(`sleep 60; kubectl set image ${kind}/app c=v2; sleep 60`);
    assertEquals(images(shell).includes("v2"), false);
    shell.run(`kubectl delete pod ${pods(shell)[0].metadata.name}; sleep 60`);
    assertEquals(images(shell).match(/v2/g)?.length, 1);
  }
});

Deno.test("a StatefulSet starts its pods in order, unless it is Parallel", () => {
  const ordered = shellWith("StatefulSet", { replicas: 3, ordinals: { start: 5 } });
  assertEquals(images(ordered), "app-5=v1");
  ordered.run("sleep 10");
  assertEquals(images(ordered), "app-5=v1 app-6=v1");
  assertEquals(pods(shellWith("StatefulSet", { replicas: 3, podManagementPolicy: "Parallel" })).length, 3);
});

Deno.test("a pod below the partition comes back as it was", () => {
  const shell = shellWith("StatefulSet", {
    replicas: 3,
    updateStrategy: { rollingUpdate: { partition: 2 } },
  });
  shell.run("sleep 60; kubectl set image sts/app c=v2; sleep 60; kubectl delete pod app-0; sleep 60");
  assertEquals(images(shell), "app-0=v1 app-1=v1 app-2=v2");
});

Deno.test("claims last as long as the retention policy says", () => {
  const after = (persistentVolumeClaimRetentionPolicy: object, script: string): string[] => {
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    const volumeClaimTemplates = [{ metadata: { name: "data" }, spec }];
    const shell = shellWith("StatefulSet", {
      replicas: 2,
      podManagementPolicy: "Parallel",
      volumeClaimTemplates,
      persistentVolumeClaimRetentionPolicy,
    });
    shell.run(script);
    return claims(shell);
  };
  const [shrink, remove] = ["kubectl scale sts app --replicas=1", "kubectl delete sts app"];
  assertEquals(after({}, `${shrink}; ${remove}`), ["data-app-0", "data-app-1"]);
  assertEquals(after({ whenScaled: "Delete" }, `${shrink}; ${remove}`), ["data-app-0"]);
  assertEquals(after({ whenDeleted: "Delete" }, remove), []);
});

Deno.test("a StatefulSet's pod on a failed node is replaced only once it is gone", () => {
  const shell = shellWith("StatefulSet");
  const [{ metadata: { uid }, spec: { nodeName } }] = pods(shell);
  shell.run(`sleep 10; podlab fail node/${nodeName}; sleep 3600`);
  assertEquals(pods(shell).map(({ metadata }) => metadata.uid), [uid]);
  assertEquals(
    shell.run("kubectl rollout status sts/app").err.includes("waits for app-0, which is being deleted"),
    true,
  );
  shell.run("kubectl delete pod app-0 --force --grace-period=0");
  assertEquals(pods(shell).map(({ spec }) => spec.nodeName !== nodeName), [true]);
});

Deno.test("pods with a real cluster's hashes are current, though their revisions are missing", () => {
  for (const [kind, label] of [["DaemonSet", "7b9f"], ["StatefulSet", "app-7b9f"]]) {
    const shell = shellWith(kind);
    const { world } = shell.session;
    shell.run("sleep 10");
    const [revision] = world.store.list("ControllerRevision", "default");
    commit(world, "ControllerRevision", revision, undefined);
    const set = world.store.get(kind, "default", "app")!;
    const status = {
      ...set.status as object,
      ...kind === "StatefulSet" && { currentRevision: label, updateRevision: label },
    };
    commit(world, kind, set, { ...set, metadata: { ...set.metadata }, status });
    for (const pod of pods(shell)) {
      const labels = { ...pod.metadata.labels, "controller-revision-hash": label };
      commit(world, "Pod", pod, { ...pod, metadata: { ...pod.metadata, labels } });
    }
    const uids = () => pods(shell).map(({ metadata }) => metadata.uid).sort();
    const before = uids();
    shell.run(`sleep 60; kubectl patch ${kind} app -p '{"spec":{"minReadySeconds":1}}'; sleep 60`);
    assertEquals(uids(), before);
    shell.run(`kubectl rollout restart ${kind}/app; sleep 60`);
    assertEquals(uids().filter((uid) => before.includes(uid)), []);
  }
});

Deno.test("rollout pauses, resumes and undoes", () => {
  shellWith("Deployment").check(`
    $ sleep 10; kubectl rollout pause deploy/app; kubectl rollout resume deploy/app; sleep 700
    deployment.apps/app paused
    deployment.apps/app resumed
    $ kubectl rollout status deploy/app
    deployment "app" successfully rolled out
    $ kubectl rollout pause deploy/app >/dev/null; kubectl set env deploy/app A=1
    deployment.apps/app env updated
    $ kubectl rollout status deploy/app
    Waiting for deployment "app" rollout to finish: 0 out of 1 new replicas have been updated...
    error: the rollout would never finish, so Podlab stopped waiting
    podlab: Its rollout is paused, and waits for kubectl rollout resume.
    podlab: To see what holds its pods back: podlab why deployment/app
    [1]
    $ kubectl rollout resume deploy/app >/dev/null; kubectl rollout undo deploy/app
    deployment.apps/app rolled back
    $ kubectl set env deploy/app --list
    # Deployment app, container c
    $ kubectl rollout undo deploy/app --to-revision=1
    error: unable to find specified revision 1 in history
    [1]
  `);
});
