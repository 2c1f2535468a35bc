/** Plays a case on Podlab. Only what Kubernetes itself leaves to chance is not compared. */
import { attempt } from "../../../../lib/api/errors.ts";
import { parseQuantity } from "../../../../lib/api/quantity.ts";
import type { ResourceList } from "../../../../lib/api/types.ts";
import { create, remove, update } from "../../../../lib/apiserver/calls.ts";
import { getObject } from "../../../../lib/apiserver/reading.ts";
import { mapValues, stableJson } from "../../../../lib/base/records.ts";
import { createWorld } from "../../../../lib/cluster/bootstrap.ts";
import { settle } from "../../../../lib/world/loop.ts";
import { forkWorld, type World } from "../../../../lib/world/world.ts";
import { bothSides } from "../../suite.ts";
import { type Answer, type Verdict, verdictOn } from "./answer.ts";
import { type Action, actionsOf, type AdmissionCase, CLUSTER_FIXTURES, policiesOf } from "./cases.ts";

const NAMESPACE = "team";

export function compareAdmission(item: AdmissionCase, { verdicts, used }: Answer): string[] {
  const world = createWorld({ nodes: "none" });
  for (const object of [...CLUSTER_FIXTURES, ...policiesOf(item, NAMESPACE)]) create(world, object);
  for (const [index, action] of actionsOf(item, NAMESPACE).entries()) {
    const real = verdicts[index];
    const ours = perform(world, action);
    const agrees = comparable(ours) === comparable(real) ||
      (quotaNamedIn(ours) && quotaNamedIn(real) &&
        comparable(retry(world, action, real)) === comparable(real));
    if (!agrees) return [difference(`${action.verb} ${action.object.metadata.name}`, real, ours)];
  }
  settle(world);
  return used.flatMap((real, index) => {
    const ours = getObject(world, "ResourceQuota", NAMESPACE, `quota${index}`).status?.used ?? {};
    return byValue(ours) === byValue(real) ? [] : [difference(`quota${index}'s status.used`, real, ours)];
  });
}

function difference(subject: string, real: object, ours: object): string {
  return bothSides(subject, stableJson(real), stableJson(ours));
}

function perform(world: World, action: Action): Verdict {
  const { kind, metadata } = action.object;
  let verdict: Verdict = {};
  const refusal = attempt(() => {
    if (action.verb === "create") return verdict = verdictOn(create(world, action.object));
    const stored = getObject(world, kind, NAMESPACE, metadata.name);
    if (action.verb === "delete") return remove(world, stored);
    const { part, fields } = action;
    const edited = { ...stored, [part]: { ...stored[part] as object, ...fields } };
    update(world, edited, part === "status" ? { subresource: part } : {});
  });
  settle(world);
  return refusal ? { refused: refusal.message } : verdict;
}

function quotaNamedIn({ refused = "" }: Verdict): string | undefined {
  return /quota: (quota\d)/.exec(refused)?.[1];
}

/** When two quotas refuse, Kubernetes names either. This asks the one that it named. */
function retry(world: World, action: Action, real: Verdict): Verdict {
  const fork = forkWorld(world);
  for (const quota of fork.store.list("ResourceQuota", NAMESPACE)) {
    if (quota.metadata.name !== quotaNamedIn(real)) remove(fork, quota);
  }
  return perform(fork, action);
}

/** Causes come in no fixed order, and a total takes the unit of whichever term was added first. */
function comparable(verdict: Verdict): string {
  if (verdict.refused === undefined) return stableJson(verdict);
  return verdict.refused
    .replace(/(?<=used: \S*=)[^,]+/g, nanosOf)
    .split(/[\s,[\]]+/).filter(Boolean).sort().join(" ");
}

function byValue(list: ResourceList): string {
  return stableJson(mapValues(list, nanosOf));
}

function nanosOf(text: string): string {
  return String(parseQuantity(text).nanos);
}
