/** Plays a case on the real control plane, and on Podlab. */
import { attempt } from "../../../../lib/api/errors.ts";
import { kindOf } from "../../../../lib/api/schema/kinds.ts";
import { request } from "../../../../lib/apiserver/request.ts";
import { equal } from "../../../../lib/base/records.ts";
import { restoreWorld } from "../../../../lib/cluster/bootstrap.ts";
import { settle } from "../../../../lib/world/loop.ts";
import { type Api, bodyOf, pathOf } from "../../api.ts";
import type { ControlPlane } from "../../control_plane.ts";
import { waitFor } from "../../harness/waiting.ts";
import { bothSides } from "../../suite.ts";
import {
  type Answer,
  OWN_NAME,
  type PolicyCase,
  policyPair,
  setUpOf,
  type Write,
  writesOf,
} from "./cases.ts";

let serial = 0;

function replyOf(refused: string | undefined, warnings: string[]): Answer[number] {
  return { ...refused && { refused }, ...warnings.length > 0 && { warnings } };
}

export async function askKubernetes({ api }: ControlPlane, item: PolicyCase): Promise<Answer> {
  const name = `case${serial++}x`;
  const answer: Answer = [];
  for (const write of setUpOf(item, name)) answer.push(await send(api, write));
  await awaitPolicies(api, name);
  for (const write of writesOf(item, name)) answer.push(await send(api, write));
  return JSON.parse(JSON.stringify(answer).replaceAll(name, OWN_NAME));
}

async function send(api: Api, { verb, object, subresource, body }: Write): Promise<Answer[number]> {
  const path = [pathOf(object.kind, object.metadata.namespace, object.metadata.name), subresource].filter(
    Boolean,
  );
  const reply =
    await (verb === "patch"
      ? api.request("PATCH", path.join("/"), body, "application/merge-patch+json")
      : verb === "delete" || subresource
      ? api.request(verb === "delete" ? "DELETE" : "POST", path.join("/"), body)
      : api.create(object));
  const { reason, message } = reply.body as Record<string, string>;
  return replyOf(reply.status >= 300 ? `${reply.status} ${reason}: ${message}` : undefined, reply.warnings);
}

/** Policies take effect in the order of their creation, so once a later one warns, the case's is in force. */
async function awaitPolicies(api: Api, name: string): Promise<void> {
  const rule = {
    apiGroups: ["scheduling.k8s.io"],
    apiVersions: ["v1"],
    operations: ["CREATE"],
    resources: ["*"],
  };
  const policy = {
    matchConstraints: { resourceRules: [{ ...rule, resourceNames: [name] }] },
    validations: [{ expression: "false" }],
  };
  for (const object of policyPair(`${name}-marker`, policy, { validationActions: ["Warn"] })) {
    bodyOf(await api.create(object));
  }
  const marker = { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name }, value: 0 };
  await waitFor(`policy ${name}`, async () => (await api.create(marker, "dryRun=All")).warnings.length > 0);
  await waitFor(`the account of ${name}`, () => api.get("ServiceAccount", name, "default"));
}

export function comparePolicies(item: PolicyCase, answer: Answer): string[] {
  const { world } = restoreWorld([], { nodes: "none" });
  return [...setUpOf(item, OWN_NAME), ...writesOf(item, OWN_NAME)].flatMap((write, index) => {
    const { verb, object, subresource, body = object } = write;
    const { name, namespace } = object.metadata;
    const warnings: string[] = [];
    const options = { patchType: "merge" as const, warn: (message: string) => void warnings.push(message) };
    const error = attempt(() =>
      request(world, { verb, resource: kindOf(object), subresource, namespace, name, body, options })
    );
    settle(world);
    const [real, model] = [
      answer[index],
      replyOf(error && `${error.code} ${error.reason}: ${error.message}`, warnings),
    ];
    if (equal(real, model)) return [];
    const only = (a: typeof real, b: typeof real) =>
      JSON.stringify({ ...a, warnings: a.warnings?.filter((each) => !b.warnings?.includes(each)) }, null, 1);
    return [
      bothSides(`${verb} ${object.kind} ${name} ${subresource ?? ""}`, only(real, model), only(model, real)),
    ];
  });
}
