/** Stories with a second namespace, `team`, on a cluster with a node pool and scheduler profiles of its own. */
import { fc } from "../../lib/dev_deps.ts";
import { OWN_API_VERSION } from "../../lib/manifest/own_files.ts";
import { ZONE } from "../../lib/scheduler/test_objects.ts";
import { configurationOf, profileNamed, scoringStrategy, weights } from "./profiles.ts";
import { applying, casts, MOVES, type Story, template } from "./stories.ts";

const { constant, constantFrom, record, tuple } = fc;

export const ENFORCE = "pod-security.kubernetes.io/enforce";
/** The policy refuses a pod with this image. */
export const BANNED = "app:banned";

const pools = record({
  name: constant("extra"),
  count: fc.integer({ min: 1, max: 2 }),
  cpu: constantFrom("500m", 4),
  memory: constantFrom("1Gi", "8Gi"),
  maxPods: constantFrom(8, 110),
  taints: constantFrom([], [], ["extra:NoSchedule"]),
}).map((pool) => JSON.stringify({ apiVersion: OWN_API_VERSION, kind: "NodePools", pools: [pool] }));

const scheduler = tuple(weights, scoringStrategy, profileNamed("unruly")).map((
  [enabled, scoringStrategy, unruly],
) =>
  JSON.stringify(configurationOf([{
    schedulerName: "default-scheduler",
    plugins: { score: { enabled } },
    pluginConfig: [{ name: "NodeResourcesFit", args: { scoringStrategy } }],
  }, unruly]))
);

const inTeam = (command: string): string => `${command} -n team`;
const selector = (app: string): object => ({ matchLabels: { app } });

function flaky(end: string, container: object = {}): string {
  const exec = { command: ["test", "-f", "/tmp/ok"] };
  return inTeam(applying("apps/v1", "Deployment", "flaky", {
    replicas: 2,
    selector: selector("flaky"),
    template: template("flaky", {
      command: ["sh", "-c", `sleep 3; touch /tmp/ok; sleep 20; ${end}`],
      startupProbe: { exec, periodSeconds: 5 },
      readinessProbe: { exec, failureThreshold: 1 },
      livenessProbe: { exec },
      ...container,
    }),
  }));
}

const flakies = tuple(
  constantFrom("exit 1", "exit 0", "rm /tmp/ok; sleep 1d"),
  constantFrom({}, {}, { image: BANNED }, { securityContext: { privileged: true } }),
);

const cronJobs = tuple(
  constantFrom("Allow", "Forbid", "Replace"),
  constantFrom("sleep 10", "sleep 200", "exit 1"),
)
  .map(([concurrencyPolicy, work]) =>
    inTeam(applying("batch/v1", "CronJob", "report", {
      schedule: "*/2 * * * *",
      concurrencyPolicy,
      jobTemplate: {
        spec: {
          backoffLimit: 1,
          activeDeadlineSeconds: 300,
          template: template("report", { command: ["sh", "-c", work] }, {
            restartPolicy: "Never",
            schedulerName: "unruly",
          }),
        },
      },
    }))
  );

const storageClasses = constantFrom("Immediate", "WaitForFirstConsumer").map((volumeBindingMode) =>
  `echo '${
    JSON.stringify({
      apiVersion: "storage.k8s.io/v1",
      kind: "StorageClass",
      metadata: { name: "disk" },
      provisioner: "disk.example.com",
      volumeBindingMode,
      allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values: ["zone-a", "zone-b"] }] }],
    })
  }' | kubectl apply -f -`
);

const POLICIES = "admissionregistration.k8s.io/v1";
const FIXTURES = [
  "kubectl create namespace team",
  applying(POLICIES, "ValidatingAdmissionPolicy", "images", {
    matchConstraints: {
      resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
    },
    validations: [{ expression: `object.spec.containers.all(c, c.image != "${BANNED}")` }],
  }),
  applying(POLICIES, "ValidatingAdmissionPolicyBinding", "images", {
    policyName: "images",
    validationActions: ["Deny"],
  }),
  inTeam(applying("apps/v1", "StatefulSet", "store", {
    replicas: 2,
    selector: selector("store"),
    template: template("store", { volumeMounts: [{ name: "data", mountPath: "/data" }] }),
    volumeClaimTemplates: [{
      metadata: { name: "data" },
      spec: {
        storageClassName: "disk",
        accessModes: ["ReadWriteOnce"],
        resources: { requests: { storage: "1Gi" } },
      },
    }],
  })),
];

const enforcing = (level: string): string => `kubectl label namespace team ${ENFORCE}=${level} --overwrite`;
const suspending = (suspend: boolean): string =>
  inTeam(`kubectl patch cronjob report -p '{"spec":{"suspend":${suspend}}}'`);

const TEAM_MOVES = fc.oneof(
  flakies.map(([end, container]) => flaky(end, container)),
  constantFrom("privileged", "baseline", "baseline", "restricted").map(enforcing),
  fc.boolean().map(suspending),
  fc.nat(3).map((replicas) => inTeam(`kubectl scale statefulset/store --replicas=${replicas}`)),
  constantFrom("flaky", "store", "report").map((app) =>
    inTeam(`kubectl delete pods -l app=${app} --wait=false`)
  ),
);

export const teamStories: fc.Arbitrary<Story> = record({
  seed: fc.nat(999),
  stage: record({ pools, scheduler }),
  cast: casts,
  commands: tuple(
    storageClasses,
    flakies,
    cronJobs,
    fc.array(fc.oneof(fc.oneof(...Object.values(MOVES)), TEAM_MOVES, MOVES.sleep), {
      maxLength: 30,
      size: "max",
    }),
  ).map((
    [storageClass, [end], cronJob, moves],
  ) => [storageClass, ...FIXTURES, flaky(end), cronJob, "sleep 130", ...moves]),
});

/** Ends the team's faults. `CALM` ends the others, and waits. */
export const TEAM_CALM: string[] = [enforcing("privileged"), flaky("sleep 1d"), suspending(true)];
