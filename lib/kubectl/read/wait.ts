/** `kubectl wait`: moves the virtual clock until a condition holds. */
import { ApiError } from "../../api/errors.ts";
import type { Client } from "../../api/request.ts";
import type { KubeObject } from "../../api/types.ts";
import { PodlabError } from "../../base/errors.ts";
import { isRecord } from "../../base/records.ts";
import { addressOf, liveObject, resourceOf } from "../../client/calls.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { printErrors } from "../framework/errors.ts";
import { findValues } from "../print/jsonpath.ts";
import { parseRelaxedPath } from "../print/jsonpath_syntax.ts";
import { durationFlag } from "../shared/values.ts";
import { OUTPUT_FLAGS, printObject } from "../shared/output.ts";
import { findTargets, resourceName, TARGET_FLAGS, type Targets } from "../shared/targets.ts";

/** Is given undefined once the object is gone. */
type Test = (object: KubeObject | undefined) => boolean;

/** What a negative timeout stands for. */
const WEEK = 7 * 86_400;

export const waitCommand: Command = {
  name: "wait",
  summary: "Let virtual time pass until objects meet a condition",
  usage: "kubectl wait (TYPE/NAME... | TYPE -l SELECTOR | TYPE --all) --for CONDITION [--timeout 30s]",
  flags: [
    ...TARGET_FLAGS,
    ...OUTPUT_FLAGS,
    {
      name: "for",
      type: "string",
      help: "create, delete, condition=TYPE[=STATUS] or jsonpath={PATH}[=VALUE]",
    },
    { name: "timeout", type: "string", help: "How long to wait before giving up; 30s unless given" },
  ],
  run(call: Call): number {
    const { flags, io, client } = call;
    const goal = flags.string("for") ?? "";
    const test = readGoal(goal);
    const asked = durationFlag(flags, "timeout", "wait") ?? 30;
    const timeout = asked < 0 ? WEEK : asked;
    const deadline = client.now() + timeout;
    const [forCreation, forDeletion] = ["create", "delete"].map((word) => goal.toLowerCase() === word);
    const find = (): Targets => findTargets(call, call.args);
    if (forCreation && !client.wait(timeout, () => allExist(find()))) {
      throw new UsageError("timed out waiting for the condition");
    }

    const targets = find();
    const errors: PodlabError[] = targets.errors.filter((error) =>
      !(forDeletion && error instanceof ApiError)
    );
    if (targets.objects.length === 0 && errors.length === 0 && !forDeletion) {
      throw new UsageError("no matching resources found");
    }
    for (const object of targets.objects) {
      try {
        // The objects share one timeout. Once it is over, kubectl does not look at those that are left.
        const isLate = timeout > 0 && errors.length > 0 && client.now() >= deadline && !forDeletion;
        const met = isLate ? undefined : waitFor(client, object, test, deadline);
        if (!met) {
          const why = timeout === 0 ? "condition not met for" : "timed out waiting for the condition on";
          throw new UsageError(`${why} ${resourceOf(client, object).plural}/${object.metadata.name}`);
        }
        if (!printObject(call, met)) io.out(`${resourceName(object)} condition met\n`);
      } catch (error) {
        if (!(error instanceof PodlabError)) throw error;
        errors.push(error);
      }
    }
    return printErrors(io, errors);
  },
};

function allExist({ objects, errors }: Targets): boolean {
  return objects.length > 0 && errors.length === 0;
}

/**
 * It sees every write, so a state that lasts no time still counts, as does a deletion that is made good.
 * Gives the object as it was when it passed the test.
 */
function waitFor(client: Client, object: KubeObject, test: Test, deadline: number): KubeObject | undefined {
  const current = liveObject(client, object);
  if (test(current) || (current?.metadata.uid !== object.metadata.uid && test(undefined))) {
    return current ?? object;
  }
  const unseen: (KubeObject | undefined)[] = [];
  const stop = client.request({
    verb: "watch",
    ...addressOf(object),
    options: { onChange: ({ after }) => unseen.push(after) },
  });
  try {
    let met: KubeObject | undefined;
    client.wait(Math.max(0, deadline - client.now()), () => {
      for (const version of unseen.splice(0)) met ??= test(version) ? version ?? object : undefined;
      return met !== undefined;
    });
    return met;
  } finally {
    stop();
  }
}

function readGoal(goal: string): Test {
  if (goal.toLowerCase() === "create") return (object) => object !== undefined;
  if (goal.toLowerCase() === "delete") return (object) => object === undefined;
  if (goal.startsWith("jsonpath=")) return jsonPathTest(goal.slice("jsonpath=".length));
  if (!goal.startsWith("condition=")) throw new UsageError(`unrecognized condition: ${JSON.stringify(goal)}`);
  const [, type, ...rest] = goal.toLowerCase().split("=");
  const status = rest.length > 0 ? rest.join("=") : "true";
  return (object) => object !== undefined && hasCondition(object, type, status);
}

/** A condition that was worked out for an older spec does not count. */
function hasCondition({ metadata, status }: KubeObject, type: string, wanted: string): boolean {
  if (!isRecord(status) || !Array.isArray(status.conditions)) return false;
  const condition = status.conditions.filter(isRecord).find((each) =>
    String(each.type).toLowerCase() === type
  );
  const observed = Number(condition?.observedGeneration ?? status.observedGeneration ?? Infinity);
  return String(condition?.status).toLowerCase() === wanted && observed >= (metadata.generation ?? 0);
}

function jsonPathTest(text: string): Test {
  // kubectl splits at every lone "=", even that of a filter's "!=".
  const [source, value, ...more] = text.split(/(?<!=)=(?!=)/);
  if (more.length > 0) {
    throw new UsageError(
      "jsonpath wait format must be --for=jsonpath='{.status.readyReplicas}'=3 or --for=jsonpath='{.status.readyReplicas}'",
    );
  }
  const wanted = value?.replace(/^['"]+|['"]+$/g, "").trim();
  if (wanted === "") {
    throw new UsageError(
      "jsonpath wait has to have a value after equal sign, like --for=jsonpath='{.status.readyReplicas}'=3",
    );
  }
  if (source === "") throw new UsageError("jsonpath expression cannot be empty");
  const path = parseRelaxedPath(source);
  return (object) => {
    const found = object ? findValues(path, object) : [];
    if (found.length > 1) throw new UsageError("given jsonpath expression matches more than one value");
    if (found.length === 0 || wanted === undefined) return found.length > 0;
    if (found[0] === null) return wanted === "<nil>";
    if (typeof found[0] === "object") {
      throw new UsageError("jsonpath leads to a nested object or list which is not supported");
    }
    return String(found[0]).trim() === wanted;
  };
}
