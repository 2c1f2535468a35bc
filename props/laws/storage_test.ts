/** Volumes that attach to one node. Each case is a script, and the law watches every write that it leads to. */
import type { Pod } from "../../lib/api/types.ts";
import { assert, fc } from "../../lib/dev_deps.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { law } from "../law.ts";

const apply = (object: object): string => `kubectl apply -f - <<'EOF'\n${JSON.stringify(object)}\nEOF`;
const app = fc.constantFrom("a", "b");
const node = fc.constantFrom("node-1", "node-2", "node-3");

const STORAGE = [
  {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: "disks" },
    provisioner: "disk.example.com",
  },
  {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name: "data" },
    spec: {
      storageClassName: "disks",
      accessModes: ["ReadWriteOnce"],
      resources: { requests: { storage: "1Gi" } },
    },
  },
];

function deployment(name: string, type: string): object {
  const spec = {
    // It ignores SIGTERM, and so holds the volume for its whole grace period.
    containers: [{
      name,
      image: "busybox",
      command: ["sleep", "1d"],
      volumeMounts: [{ name: "v", mountPath: "/v" }],
    }],
    volumes: [{ name: "v", persistentVolumeClaim: { claimName: "data" } }],
  };
  const labels = { app: name };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: { strategy: { type }, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

const command = fc.oneof(
  fc.tuple(app, fc.nat(3)).map(([name, count]) => `kubectl scale deployment/${name} --replicas=${count}`),
  app.map((name) => `kubectl rollout restart deployment/${name}`),
  app.map((name) => `kubectl delete pods -l app=${name} --wait=false`),
  node.map((name) => `kubectl drain ${name} --timeout=60s; kubectl uncordon ${name}`),
  fc.constantFrom("sleep 10", "sleep 60"),
);

law({
  says: "A ReadWriteOnce volume is never used on two nodes.",
  when: "The volume needs attaching, and no pod is deleted by force.",
  lesson: "27-volumes-and-devices",
  given: fc.array(command, { minLength: 2, maxLength: 6 }).map((commands) =>
    [
      ...[...STORAGE, deployment("a", "RollingUpdate"), deployment("b", "Recreate")].map(apply),
      ...commands,
      "sleep 60",
    ]
      .join("\n")
  ),
  runs: 30,
  script: (script) => script,
  reaches: { "the volume moves": 0.2, "two pods share it on one node": 0.1 },
  holds(script, seen) {
    const { run, session: { world } } = testShell({ nodes: "3x2cpu/4Gi" });
    const moments: (string | undefined)[][] = [];
    const isRunning = ({ status }: Pod): boolean =>
      status?.containerStatuses?.[0].state?.running !== undefined;
    world.watchers.add(() =>
      moments.push(world.store.list("Pod").filter(isRunning).map(({ spec }) => spec.nodeName))
    );
    run(script);
    for (const nodes of moments) assert(new Set(nodes).size <= 1, `It is used on ${nodes.join(" and ")}`);
    seen("the volume moves", new Set(moments.flat()).size > 1);
    seen("two pods share it on one node", moments.some((nodes) => nodes.length > 1));
  },
});
