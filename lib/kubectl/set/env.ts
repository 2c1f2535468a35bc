/** `kubectl set env` */
import { allContainers } from "../../api/pods.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { Container, EnvVar, KubeObject } from "../../api/types.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { changeTargets, requireTargets, splitChanges } from "../shared/writing.ts";
import { CONTAINERS_FLAG, editPodSpec, podSpecOf, selectContainers, SET_FLAGS } from "./pod_spec.ts";

interface Changes {
  set: EnvVar[];
  remove: string[];
}

export const setEnvCommand: Command = {
  name: "set env",
  summary: "Set, remove or list the environment variables of a workload's containers",
  usage: "kubectl set env TYPE/NAME KEY=VALUE... KEY-... [-c CONTAINER] [--list]",
  flags: [
    flag.list("env", "one more KEY=VALUE or KEY-", "e"),
    flag.boolean("list", "print the variables, and change nothing"),
    flag.boolean("overwrite", "allow a variable to be given a new value; true unless given"),
    CONTAINERS_FLAG,
    ...SET_FLAGS,
  ],
  run(call): number {
    const [targets, words] = splitChanges(call.args, "environment", (arg) => /=|-$/.test(arg));
    const changes = readChanges([...call.flags.list("env"), ...words]);
    requireTargets(call, targets);
    return changeTargets(call, targets, (object) => {
      if (call.flags.boolean("list")) return list(call, object, changes);
      editPodSpec(call, object, {
        noun: "env",
        outcome: "env updated",
        apply(spec): void {
          const containers = selectContainers(call, allContainers(spec));
          if (containers.length === 0) {
            const subject = `${kindOf(object).kind}/${object.metadata.name}`;
            const pattern = call.flags.string("containers");
            call.io.err(`Warning: ${subject} does not have any containers matching "${pattern}"\n`);
          }
          for (const container of containers) {
            const env = changed(call, container, changes);
            container.env = env.length > 0 ? env : undefined;
          }
        },
      });
    });
  },
};

function readChanges(words: string[]): Changes {
  const changes: Changes = { set: [], remove: [] };
  for (const word of words) {
    const equals = word.indexOf("=");
    if (equals >= 0) {
      changes.set.push({ name: word.slice(0, equals), value: word.slice(equals + 1) || undefined });
    } else if (word.endsWith("-")) changes.remove.push(word.slice(0, -1));
    else throw new UsageError(`unknown environment variable: ${word}`);
  }
  return changes;
}

/** A variable that is set again keeps its place. */
function changed({ flags }: Call, { env = [] }: Container, { set, remove }: Changes): EnvVar[] {
  const variables = new Map(env.map((variable) => [variable.name, variable]));
  for (const variable of set) {
    const old = variables.get(variable.name);
    if (old && old.value !== variable.value && !flags.boolean("overwrite", true)) {
      throw new UsageError(
        `'${old.name}' already has a value (${old.value ?? ""}), and --overwrite is false`,
      );
    }
    variables.set(variable.name, variable);
  }
  return [...variables.values()].filter(({ name }) => !remove.includes(name));
}

function list(call: Call, object: KubeObject, changes: Changes): void {
  for (const container of selectContainers(call, allContainers(podSpecOf(object)))) {
    call.io.out(`# ${object.kind} ${object.metadata.name}, container ${container.name}\n`);
    for (const { name, value = "", valueFrom } of changed(call, container, changes)) {
      call.io.out(valueFrom ? `# ${name} from ${sourceOf(valueFrom)}\n` : `${name}=${value}\n`);
    }
  }
}

function sourceOf(
  { configMapKeyRef, secretKeyRef, fieldRef, resourceFieldRef }: NonNullable<EnvVar["valueFrom"]>,
): string {
  if (configMapKeyRef) return `configmap ${configMapKeyRef.name}, key ${configMapKeyRef.key}`;
  if (secretKeyRef) return `secret ${secretKeyRef.name}, key ${secretKeyRef.key}`;
  return fieldRef ? `field path ${fieldRef.fieldPath}` : `resource field ${resourceFieldRef?.resource}`;
}
