/** Plays a case on the real API server, and on Podlab. No controller runs on either side. */
import { attempt } from "../../../../lib/api/errors.ts";
import { kindOf } from "../../../../lib/api/schema/kinds.ts";
import type { KubeObject } from "../../../../lib/api/types.ts";
import { fieldManagement } from "../../../../lib/apiserver/field_management/field_management.ts";
import { request } from "../../../../lib/apiserver/request.ts";
import { equal, stableJson } from "../../../../lib/base/records.ts";
import { restoreWorld } from "../../../../lib/cluster/bootstrap.ts";
import type { ControlPlane } from "../../control_plane.ts";
import { waitFor } from "../../harness/waiting.ts";
import { bothSides } from "../../suite.ts";
import {
  apiVersionOf,
  type ApplyCase,
  bodyFor,
  comparable,
  NAME,
  type Outcome,
  pathFor,
  type Step,
  WIDGET_DEFINITION,
} from "./cases.ts";

const HTTP: Record<Step["how"], [method: string, type: string]> = {
  apply: ["PATCH", "application/apply-patch+yaml"],
  create: ["POST", "application/json"],
  update: ["PUT", "application/json"],
  merge: ["PATCH", "application/merge-patch+json"],
  strategic: ["PATCH", "application/strategic-merge-patch+json"],
  json: ["PATCH", "application/json-patch+json"],
};

let serial = 0;

function written({ dryRun }: Step, answer: unknown, before?: KubeObject, after?: KubeObject): Outcome {
  const isNewVersion = before?.metadata.resourceVersion !== after?.metadata.resourceVersion;
  return { object: comparable(dryRun ? answer : after), isNewVersion };
}

export async function askKubernetes({ api }: ControlPlane, item: ApplyCase): Promise<Outcome[]> {
  const name = `case${serial++}x`;
  if (item.kind === "Widget") {
    await api.create(WIDGET_DEFINITION);
    await waitFor("widgets", async () => (await api.request("GET", pathFor(item, ""))).status === 200);
  }
  const outcomes: Outcome[] = [];
  let stored: KubeObject | undefined;
  for (const step of item.steps) {
    const [[method, type], before] = [HTTP[step.how], stored];
    const sent = bodyFor(item, step, name, stored?.metadata.resourceVersion);
    const { status, body } = await api.request(method, pathFor(item, name, step), sent, type);
    const read = await api.request("GET", pathFor(item, name));
    stored = read.status === 200 ? read.body as KubeObject : undefined;
    const { message } = body as { message?: string };
    outcomes.push(status >= 300 ? { refused: `${status} ${message}` } : written(step, body, before, stored));
  }
  return JSON.parse(JSON.stringify(outcomes).replaceAll(name, NAME));
}

/**
 * A known difference. An apply can leave `finalizers: []` in etcd's copy of a custom resource. No client sees it,
 * but the next write drops it, and so gets a new version for an object that reads the same. Podlab keeps the version.
 */
function isHiddenRewrite({ kind, steps }: ApplyCase, real: Outcome[], index: number): boolean {
  const last = real.findLastIndex((each, i) => i < index && "object" in each && each.isNewVersion);
  return kind === "Widget" && steps[last]?.how === "apply" && equal(real[last], real[index]);
}

/** The API server lists the faults of a custom resource in a random order. */
function inOrder(outcome: Outcome): unknown {
  const faults = "refused" in outcome && /^(422 Widget.*? is invalid: )\[(.*)\]$/.exec(outcome.refused);
  return faults ? [faults[1], faults[2].split(", ").sort()] : outcome;
}

export function compareApplies(item: ApplyCase, real: Outcome[]): string[] {
  const { world } = restoreWorld([], { nodes: "none" });
  world.hooks.fields = fieldManagement;
  request(world, { verb: "create", resource: kindOf(WIDGET_DEFINITION), body: WIDGET_DEFINITION });
  const resourceFor = (step?: Step) => {
    const type = { apiVersion: apiVersionOf(item, step), kind: item.kind };
    return { ...kindOf(type), ...type };
  };
  const read = (): KubeObject | undefined => world.store.get(resourceFor().id, "default", NAME);
  for (const [index, step] of item.steps.entries()) {
    const { how, manager: fieldManager, force, dryRun, subresource } = step;
    const [verb, patchType] = how === "create" || how === "update" ? [how] : ["patch" as const, how];
    const before = read();
    let answer: unknown;
    world.now++;
    const error = attempt(() =>
      answer = request(world, {
        verb,
        resource: resourceFor(step),
        subresource,
        namespace: "default",
        name: how === "create" ? undefined : NAME,
        body: bodyFor(item, step, NAME, before?.metadata.resourceVersion),
        options: { patchType, fieldManager, force, dryRun, validation: "warn" },
      })
    );
    const model = error
      ? { refused: `${error.code} ${error.message}` }
      : written(step, answer, before, read());
    const expected = isHiddenRewrite(item, real, index)
      ? { ...real[index], isNewVersion: false }
      : real[index];
    if (!equal(inOrder(model), inOrder(expected))) {
      return [bothSides(`write ${index + 1}`, stableJson(real[index]), stableJson(model))];
    }
  }
  return [];
}

export function scriptOf(item: ApplyCase): string {
  return item.steps.map((step) => {
    const [method, type] = HTTP[step.how];
    const body = JSON.stringify(bodyFor(item, step, NAME));
    return `curl -X ${method} "$SERVER${pathFor(item, NAME, step)}" -H 'Content-Type: ${type}' -d '${body}'`;
  }).join("\n");
}
