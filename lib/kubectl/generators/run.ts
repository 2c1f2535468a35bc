/** `kubectl run` */
import type { KubeObject, Labels } from "../../api/types.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import {
  checkWriteFlags,
  misuse,
  report,
  requireFlags,
  SAVE_CONFIG_FLAG,
  splitPair,
  WRITE_FLAGS,
} from "../shared/writing.ts";
import { createObject } from "../write/create.ts";
import { named, OVERRIDE_FLAGS, parseLabels, unlessEmpty, withOverrides } from "./generator.ts";
import { portNumber, serviceDraft } from "./service.ts";

export const runCommand: Command = {
  name: "run",
  summary: "Create one pod",
  usage: "kubectl run NAME --image=IMAGE [--command] [-- ARGS...]",
  flags: [
    flag.string("image", "the image to run"),
    flag.string("image-pull-policy", "Always, IfNotPresent or Never"),
    flag.string("port", "the port that the container listens on"),
    flag.string("restart", "the restart policy: Always (the default), OnFailure or Never"),
    flag.string("labels", "the pod's labels, as in app=web,tier=front", "l"),
    flag.list("annotations", "an annotation, as KEY=VALUE"),
    flag.list("env", "an environment variable, as NAME=VALUE"),
    flag.boolean("command", "the words after -- are the command, not its arguments"),
    flag.boolean("privileged", "run the container privileged"),
    flag.boolean("expose", "also create a Service for --port"),
    ...OVERRIDE_FLAGS,
    ...WRITE_FLAGS,
    SAVE_CONFIG_FLAG,
  ],
  run(call): void {
    const { flags, args: [name] } = call;
    requireFlags(call, "image");
    checkWriteFlags(call);
    if (name === undefined) throw misuse("run", "NAME is required for run");
    if (!flags.string("image")) throw new UsageError("--image is required");
    const port = flags.string("port") ? portNumber(flags.string("port")!) : undefined;
    if (flags.boolean("expose") && !port) throw misuse("run", "--port must be set when exposing a service");
    const labels = flags.string("labels") ? parseLabels(flags.string("labels")!) : { run: name };
    const pod = createObject(call, withOverrides(call, podFor(call, name, labels, port)));
    if (flags.boolean("expose")) {
      const spec = { selector: labels, ports: [{ protocol: "TCP", port, targetPort: port }] };
      const draft = serviceDraft(flags.has("labels") ? labels : undefined, spec);
      report(call, createObject(call, named(call, draft, name)), "created");
    }
    report(call, pod, "created");
  },
};

function podFor(call: Call, name: string, labels: Labels, port: number | undefined): KubeObject {
  const { flags } = call;
  const pairs = (option: string): [string, string][] =>
    flags.list(option).map((text) => {
      const pair = splitPair(text);
      if (!pair) throw new UsageError(`invalid ${option}: ${text}`);
      return pair;
    });
  const choice = (option: string, title: string, allowed: string[]): string | undefined => {
    const value = flags.string(option) || undefined;
    if (value === undefined || allowed.includes(value)) return value;
    throw misuse("run", `invalid ${title}: ${value}`);
  };
  const container = {
    name,
    image: flags.string("image"),
    [flags.boolean("command") ? "command" : "args"]: unlessEmpty([...call.args.slice(1), ...call.rest]),
    ports: port && [{ containerPort: port }],
    env: unlessEmpty(pairs("env").map(([name, value]) => ({ name, value: value || undefined }))),
    resources: {},
    imagePullPolicy: choice("image-pull-policy", "image pull policy", ["Always", "IfNotPresent", "Never"]),
    securityContext: flags.boolean("privileged") ? { privileged: true } : undefined,
  };
  const restartPolicy = choice("restart", "restart policy", ["Always", "OnFailure", "Never"]) ?? "Always";
  return named(call, {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      labels,
      annotations: flags.has("annotations") ? Object.fromEntries(pairs("annotations")) : undefined,
    },
    spec: { containers: [container], restartPolicy, dnsPolicy: "ClusterFirst" },
    status: {},
  }, name);
}
