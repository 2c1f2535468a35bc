import { assert, assertEquals, fc } from "../lib/dev_deps.ts";
import { testShell } from "../lib/shell/testing.ts";

const BREAKS = [
  "\n",
  "\r",
  "\r\n",
  "\n \t",
  "\u2028",
  "\u2029",
  "\u0085",
  "\v",
  "\x1b[1G",
  "\u202e",
  "\u200f",
];
const COMMANDS = ["::error::forged", "##[error]forged", "##vso[task.forged]", "##teamcity[forged]"];

/** Each text has every trick. The long word makes a wrapped line start with the command after it. */
const userText = fc.tuple(
  fc.shuffledSubarray(BREAKS, { minLength: BREAKS.length }),
  fc.shuffledSubarray(COMMANDS, { minLength: COMMANDS.length }),
).map(([breaks, commands]) =>
  `${COMMANDS[0]}\nOWN LINE ${"w".repeat(99)} ${COMMANDS[0]}` +
  breaks.map((each, index) => each + commands[index % commands.length]).join("")
);

function filesWith(text: string): Record<string, string> {
  const object = (apiVersion: string, kind: string, name: string, rest: object) => ({
    apiVersion,
    kind,
    metadata: { name },
    ...rest,
  });
  const pod = (name: string, spec: object) =>
    object("v1", "Pod", name, { spec: { containers: [{ name: "c", image: "x" }], ...spec } });
  const stored = { name: text, uid: "a", resourceVersion: "1", creationTimestamp: "2025-01-01T00:00:00Z" };
  const policies = "admissionregistration.k8s.io/v1";
  const policy = [
    object(policies, "ValidatingAdmissionPolicy", "p", {
      spec: {
        matchConstraints: {
          resourceRules: [{
            apiGroups: [""],
            apiVersions: ["v1"],
            operations: ["CREATE"],
            resources: ["pods"],
          }],
        },
        validations: [{ expression: "false", message: text.replace(/[\r\n]/g, " ") }],
      },
    }),
    object(policies, "ValidatingAdmissionPolicyBinding", "p", {
      spec: { policyName: "p", validationActions: ["Warn"] },
    }),
  ];
  const documents = {
    "before.json": [pod("plain", {})],
    [`valid/${text}.json`]: [
      ...policy,
      pod("plain", {}),
      pod("lost", { schedulerName: text }),
      pod("needy", { volumes: [{ name: "v", persistentVolumeClaim: { claimName: text } }] }),
    ],
    [`invalid/${text}.json`]: [
      pod(text, {}),
      pod("a", { [text]: 1, nodeSelector: { [text]: text } }),
      object(text, text, text, {}),
    ],
    // A dump is restored as it stands, so its names are never validated.
    "dump.json": [
      {
        ...object("v1", "Node", text, { status: { allocatable: { pods: "9", [text]: "1" } } }),
        metadata: { ...stored, labels: { "topology.kubernetes.io/zone": text } },
      },
      {
        ...pod(text, { nodeName: text }),
        metadata: { ...stored, namespace: text },
        status: { phase: "Running" },
      },
    ],
    "pools.json": [{ apiVersion: "podlab/v1", kind: "NodePools", pools: [{ name: text, [text]: 1 }] }],
    "profiles.json": [{
      apiVersion: "kubescheduler.config.k8s.io/v1",
      kind: "KubeSchedulerConfiguration",
      profiles: [{ schedulerName: "default-scheduler" }, {
        schedulerName: `${text}2`,
        percentageOfNodesToScore: 5,
      }],
    }],
  };
  return Object.fromEntries(
    Object.entries(documents).map(([name, all]) => [
      name,
      all.map((each) => JSON.stringify(each)).join("\n---\n"),
    ]),
  );
}

const inFormats = (
  command: string,
  ...formats: string[]
): string[] => [command, ...formats.map((format) => `${command} -o ${format}`)];
const REPORTS = ["json", "sarif", "junit", "markdown", "github"];
const LINES = [
  ...["valid --scheduler-config profiles.json", "invalid", "dump.json"].flatMap((input) => [
    ...inFormats(`podlab check ${input}`, ...REPORTS),
    `podlab check ${input} --html page.html >/dev/null; cat page.html`,
    ...inFormats(`podlab diff before.json ${input}`, ...REPORTS),
  ]),
  ...["valid", "invalid"].flatMap((input) => inFormats(`podlab size ${input} --nodes 1x1cpu/1Gi`, "json")),
  "podlab check before.json --nodes pools.json",
  "podlab check dump.json --fail-each-zone --drain-each",
  "kubectl apply -f valid",
  "kubectl get events",
  ...inFormats("podlab map", "json", "svg"),
  ...["lost", "needy"].flatMap((name) => [
    ...inFormats(`podlab why pod/${name}`, "json"),
    ...inFormats(`podlab capacity pod/${name}`, "json"),
  ]),
];

Deno.test("users' text starts no line and commands no CI runner, in any format", () => {
  fc.assert(
    fc.property(userText, (text) => {
      const shell = testShell({ files: filesWith(text) });
      const faults = LINES.flatMap((command) => {
        const { text: all, out } = shell.run(command);
        assert(
          all.includes("forged") || !/check|why/.test(command),
          `${command} shows nothing of the text: ${all}`,
        );
        if (out && / -o (json|sarif)/.test(command)) JSON.parse(out);
        const own = command.endsWith("github") ? /^::\w+ (file=[^:,]*,)?(line=\d+,)?title=[^:]+::/ : /^/;
        return all.split("\n").filter((line) =>
          /^\s*(::|OWN LINE)|##\w*\[|[^\P{Cc}\t]|[\u2028\u2029\p{Bidi_Control}]/u.test(
            line.replace(own, (start) => start && "> "),
          )
        ).map((line) => `${command}: ${line.slice(0, 60)}`);
      });
      assertEquals(faults, []);
    }),
    { numRuns: 1, endOnFailure: true },
  );
});

Deno.test("escapes keep the value of JSON, and leave a script's own data alone", () => {
  const shell = testShell();
  assertEquals(shell.run("echo '::group::a ##[b]'").out, "::group::a ##[b]\n");
  shell.run("kubectl create configmap c --from-literal='k=::a ##[b]'");
  assertEquals(shell.run("kubectl get configmap c -o jsonpath={.data.k}").out, "::a ##[b]");
  assertEquals(
    JSON.parse(shell.run("podlab check '##[a].yaml' -o json").out).findings[0].message,
    'the path "##[a].yaml" does not exist',
  );
});
