/** `kubectl create deployment`, `job` and `cronjob` */
import { controllerReference, isKind } from "../../api/metadata.ts";
import { hashText } from "../../base/hash.ts";
import { nameSuffix } from "../../base/identifiers.ts";
import type { Fields } from "../../base/records.ts";
import { type Call, flag, UsageError } from "../framework/command.ts";
import { findTargets } from "../shared/targets.ts";
import { commaList, type Draft, type Generator, unlessEmpty } from "./generator.ts";

const IMAGE_FLAG = flag.string("image", "the image to run");

export const deployment: Generator = {
  name: "deployment",
  aliases: ["deploy"],
  summary: "Create a Deployment",
  usage: "NAME --image=IMAGE [--replicas=COUNT] [-- COMMAND...]",
  flags: [
    flag.list("image", "the image to run; each one makes a container"),
    flag.string("replicas", "how many pods (default 1)", "r"),
    flag.string("port", "the port that the container listens on"),
  ],
  required: ["image"],
  failure: () => "failed to create deployment:",
  draft(call, name): Draft {
    const images = commaList(call, "image");
    if (images.length > 1 && call.rest.length > 0) {
      throw new UsageError("cannot specify multiple --image options and command");
    }
    const port = call.flags.integer("port") ?? -1;
    const containers = images.map((image, index) => ({
      name: containerName(image, call.seed),
      image,
      command: unlessEmpty(call.rest),
      ports: index === 0 && port >= 0 ? [{ containerPort: port }] : undefined,
      resources: {},
    }));
    const labels = { app: name };
    return {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { labels },
      spec: {
        replicas: call.flags.integer("replicas") ?? 1,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers } },
        strategy: {},
      },
      status: {},
    };
  },
};

/** The image's last word. One that is no valid name is mended, and gets a suffix to keep it distinct. */
function containerName(image: string, seed: number): string {
  const word = image.split("/").at(-1)!.split(/[:@]/)[0];
  return /[_.]/.test(word) ? `${word.replace(/[_.]/g, "-")}-${nameSuffix(hashText(image, seed))}` : word;
}

export const job: Generator = {
  name: "job",
  summary: "Create a Job",
  usage: "NAME (--image=IMAGE [-- COMMAND...] | --from=cronjob/NAME)",
  flags: [IMAGE_FLAG, flag.string("from", "the CronJob whose template to use")],
  failure: () => "failed to create job:",
  draft(call, name): Draft {
    const from = call.flags.string("from");
    if (!from === !call.flags.string("image")) {
      throw new UsageError("either --image or --from must be specified");
    }
    if (from && call.rest.length > 0) throw new UsageError("cannot specify --from and command");
    const fields = from ? fromCronJob(call, from) : { spec: jobSpec(call, name, "Never") };
    return { apiVersion: "batch/v1", kind: "Job", ...fields, status: {} };
  },
};

function fromCronJob(call: Call, from: string): Fields {
  const { objects: [owner], errors: [error] } = findTargets(call, [from]);
  if (error) throw error;
  if (!isKind(owner, "CronJob")) throw new UsageError(`unknown object type *v1.${owner.kind}`);
  const { metadata, spec } = owner.spec.jobTemplate;
  return {
    metadata: {
      labels: metadata?.labels,
      annotations: { "cronjob.kubernetes.io/instantiate": "manual", ...metadata?.annotations },
      ownerReferences: [{ ...controllerReference(owner), blockOwnerDeletion: undefined }],
    },
    spec,
  };
}

export const cronJob: Generator = {
  name: "cronjob",
  aliases: ["cj"],
  summary: "Create a CronJob",
  usage: "NAME --image=IMAGE --schedule=SCHEDULE [-- COMMAND...]",
  flags: [
    IMAGE_FLAG,
    flag.string("schedule", "when to run, in cron's format"),
    flag.string("restart", "the restart policy: OnFailure (the default) or Never"),
  ],
  required: ["image", "schedule"],
  failure: () => "failed to create cronjob:",
  draft: (call, name) => ({
    apiVersion: "batch/v1",
    kind: "CronJob",
    spec: {
      schedule: call.flags.string("schedule"),
      jobTemplate: {
        metadata: { name },
        spec: jobSpec(call, name, call.flags.string("restart") || "OnFailure"),
      },
    },
    status: {},
  }),
};

function jobSpec({ flags, rest }: Call, name: string, restartPolicy: string): Fields {
  const container = { name, image: flags.string("image"), command: unlessEmpty(rest), resources: {} };
  return { template: { metadata: {}, spec: { containers: [container], restartPolicy } } };
}
