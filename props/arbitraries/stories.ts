/** Stories: four workloads on the lab cluster, and the shell commands that then befall them. */
import { fc } from "../../lib/dev_deps.ts";

export const WORKERS = ["kube-node1", "kube-node2", "kube-node3"];

/** The Deployment `web` and its budget, the StatefulSet `db`, the DaemonSet `agent` and the Job `batch`. */
export interface Cast {
  replicas: number;
  rollout: { maxSurge: number | string; maxUnavailable: number | string };
  budget: { minAvailable?: number | string; maxUnavailable?: number | string };
  /** How long `web` tolerates the taint `repair`. `db` tolerates it for ever, and the others not at all. */
  patience: number;
  parallelism: number;
}

export interface Story {
  seed: number;
  /** The texts of a pool file, whose nodes join the lab's, and of a scheduler configuration. */
  stage?: { pools: string; scheduler: string };
  cast: Cast;
  commands: string[];
}

export const COMPLETIONS = 5;

export function template(app: string, container: object, spec: object = {}): object {
  const resources = { requests: { cpu: "100m", memory: "64Mi" } };
  return {
    metadata: { labels: { app } },
    spec: { containers: [{ name: "main", image: "app:1", resources, ...container }], ...spec },
  };
}

export function applying(apiVersion: string, kind: string, name: string, spec: object): string {
  return `echo '${JSON.stringify({ apiVersion, kind, metadata: { name }, spec })}' | kubectl apply -f -`;
}

/** The commands that put the cast on stage. Servers take 10 s to get ready, so a rollout can be caught halfway. */
export function opening({ replicas, rollout, budget, patience, parallelism }: Cast): string[] {
  const server = { readinessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: 10 } };
  const selector = (app: string): object => ({ matchLabels: { app } });
  const repair = { key: "repair", operator: "Exists", effect: "NoExecute" };
  return [
    applying("apps/v1", "Deployment", "web", {
      replicas,
      selector: selector("web"),
      strategy: { rollingUpdate: rollout },
      template: template("web", server, { tolerations: [{ ...repair, tolerationSeconds: patience }] }),
    }),
    applying("policy/v1", "PodDisruptionBudget", "web", { selector: selector("web"), ...budget }),
    applying("apps/v1", "StatefulSet", "db", {
      replicas: 3,
      selector: selector("db"),
      template: template("db", server, { tolerations: [repair] }),
    }),
    applying("apps/v1", "DaemonSet", "agent", {
      selector: selector("agent"),
      template: template("agent", {}),
    }),
    applying("batch/v1", "Job", "batch", {
      parallelism,
      completions: COMPLETIONS,
      template: template("batch", { command: ["sleep", "25"] }, { restartPolicy: "Never" }),
    }),
    "sleep 40",
  ];
}

export const casts: fc.Arbitrary<Cast> = fc.record({
  replicas: fc.integer({ min: 2, max: 5 }),
  rollout: fc.constantFrom<Cast["rollout"]>(
    { maxSurge: 1, maxUnavailable: 0 },
    { maxSurge: 0, maxUnavailable: 1 },
    { maxSurge: "30%", maxUnavailable: "30%" },
    { maxSurge: 2, maxUnavailable: 2 },
  ),
  budget: fc.constantFrom<Cast["budget"]>(
    { minAvailable: 2 },
    { minAvailable: "70%" },
    { maxUnavailable: 0 },
    { maxUnavailable: 1 },
  ),
  patience: fc.constantFrom(20, 45, 60),
  parallelism: fc.integer({ min: 1, max: 3 }),
});

function onWorker(command: (node: string) => string): fc.Arbitrary<string> {
  return fc.constantFrom(...WORKERS).map(command);
}

function onOneOf(targets: string[], command: (target: string, n: number) => string): fc.Arbitrary<string> {
  return fc.tuple(fc.constantFrom(...targets), fc.nat(5)).map(([target, n]) => command(target, n));
}

const SCALABLE = ["deployment/web", "statefulset/db"];

export const MOVES = {
  sleep: fc.constantFrom(5, 15, 30, 70, 400).map((seconds) => `sleep ${seconds}`),
  apply: casts.map((cast) => opening(cast)[0]),
  scale: onOneOf(SCALABLE, (target, n) => `kubectl scale ${target} --replicas=${n}`),
  setImage: onOneOf(SCALABLE, (target, n) => `kubectl set image ${target} main=app:${n + 2}`),
  updateDaemon: fc.nat(2).map((n) => `kubectl set image daemonset/agent main=app:${n + 2}`),
  taint: onWorker((node) => `kubectl taint node ${node} repair:NoExecute`),
  untaint: onWorker((node) => `kubectl taint node ${node} repair-`),
  cordon: onWorker((node) => `kubectl cordon ${node}`),
  uncordon: onWorker((node) => `kubectl uncordon ${node}`),
  drain: onWorker((node) => `kubectl drain ${node} --ignore-daemonsets --timeout=60s`),
  load: fc.constantFrom("0", "1Gi", "40Gi").map((memory) =>
    `podlab load deployment/web --cpu 2 --memory ${memory}`
  ),
  fail: onWorker((node) => `podlab fail node/${node}`),
  recover: onWorker((node) => `podlab recover node/${node}`),
};

export type Move = keyof typeof MOVES;

/** Stories made of these moves, or of all. Time passes between some of them. */
export function stories(...moves: Move[]): fc.Arbitrary<Story> {
  const chosen = moves.length > 0 ? moves.map((move) => MOVES[move]) : Object.values(MOVES);
  const command = fc.oneof({ arbitrary: fc.oneof(...chosen), weight: 2 }, {
    arbitrary: MOVES.sleep,
    weight: 1,
  });
  return fc.record({
    seed: fc.nat(999),
    cast: casts,
    commands: fc.array(command, { maxLength: moves.length > 0 ? 10 : 24, size: "max" }),
  });
}

/** Ends every fault that a story can start, and waits out the longest back-off. */
export const CALM: string[] = [
  "podlab load deployment/web --cpu 0 --memory 0",
  ...WORKERS.flatMap((node) => [
    `podlab recover node/${node}`,
    `kubectl taint node ${node} repair-`,
    `kubectl uncordon ${node}`,
  ]),
  "sleep 1800",
];

export function scriptOf({ seed, stage, cast, commands }: Story): string {
  const flags = stage ? " --nodes lab --nodes pools.json --zones 2 --scheduler-config scheduler.json" : "";
  const files = Object.entries(stage ?? {}).map(([name, text]) => `# ${name}.json: ${text}`);
  return [`# podlab run --seed ${seed}${flags} FILE`, ...files, ...opening(cast), ...commands].join("\n");
}
