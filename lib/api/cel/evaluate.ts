/**
 * Evaluates CEL as the API server does. cel-js parses; its own evaluator is not used, because it has no
 * bound on work, words its errors differently and refuses expressions such as `has(list[0].field)`.
 */
import { own } from "../../base/records.ts";
import { callFunction } from "./functions.ts";
import { binary, member, NO_OVERLOAD, select } from "./operators.ts";
import { parseCel, type Tree } from "./syntax.ts";
import {
  bounded,
  type CelMap,
  type CelValue,
  fail,
  Failure,
  int64,
  isOpaque,
  lack,
  optional,
  spend,
  typeOf,
} from "./values.ts";

export type CelResult =
  | { kind: "value"; value: CelValue }
  /** Kubernetes fails too, with this message. `absent` is the field that was not there, as it is written. */
  | { kind: "error"; message: string; absent?: string }
  /** Podlab cannot tell what Kubernetes gives. The reason reads like "it calls url(string)". */
  | { kind: "unsupported"; reason: string };

/** A variable that is a function is computed when it is used. */
export type CelVariables = Readonly<Record<string, CelValue | (() => CelValue)>>;
type Scope = (name: string) => CelValue;

export const TYPE_NAMES = [
  "bool",
  "int",
  "uint",
  "double",
  "string",
  "bytes",
  "list",
  "map",
  "null_type",
  "type",
];
const GO_TYPES = { bool: "Bool", double: "Double", int: "Int", null_type: "Null", string: "String" };
const NAMESPACES = ["cel", "sets", "optional"];

export function evaluateCel(expression: string, variables: CelVariables): CelResult {
  const parsed = parseCel(expression);
  if ("fault" in parsed) return { kind: "unsupported", reason: `it does not parse: ${parsed.fault}` };
  const scope: Scope = (name) => {
    if (!Object.hasOwn(variables, name)) {
      return TYPE_NAMES.includes(name) ? { type: "type", name } : lack(`it uses ${name}`);
    }
    const value = variables[name];
    return typeof value === "function" ? value() : value;
  };
  try {
    return { kind: "value", value: bounded(() => run(parsed.tree, scope)) };
  } catch (error) {
    if (error instanceof RangeError) return { kind: "unsupported", reason: error.message };
    if (!(error instanceof Failure)) throw error;
    return error.kind === "error"
      ? { kind: "error", message: error.text, ...error.absent && { absent: error.absent } }
      : { kind: "unsupported", reason: error.text };
  }
}

function run(tree: Tree, scope: Scope): CelValue {
  spend(1);
  switch (tree.op) {
    case "value":
      return typeof tree.args !== "object" || tree.args === null ? tree.args : lack("it has a uint or bytes");
    case "id":
      return scope(tree.args);
    case ".":
      return select(run(tree.args[0], scope), tree.args[1], tree);
    case ".?":
      return optional(member(run(tree.args[0], scope), tree.args[1]));
    case "[]":
      return select(run(tree.args[0], scope), run(tree.args[1], scope), tree);
    case "[?]":
      return optional(member(run(tree.args[0], scope), run(tree.args[1], scope)));
    case "list":
      return tree.args.map((item) => run(item, scope));
    case "map":
      return new Map(tree.args.map(([key, value]) => [run(key, scope), run(value, scope)]));
    case "?:":
      return run(tree.args[truth(tree.args[0], scope) ? 1 : 2], scope);
    case "||":
    case "&&":
      return decide(tree.op === "||", tree.args, (side) => truth(side, scope));
    case "!_":
      return !truth(tree.args, scope);
    case "-_": {
      const value = run(tree.args, scope);
      return typeof value === "bigint"
        ? int64(-value)
        : typeof value === "number"
        ? -value
        : fail(NO_OVERLOAD);
    }
    case "call":
      return call(...tree.args, scope);
    case "rcall":
      return method(...tree.args, scope);
    default:
      return binary(tree.op, run(tree.args[0], scope), run(tree.args[1], scope));
  }
}

function truth(tree: Tree, scope: Scope): boolean {
  const value = run(tree, scope);
  return typeof value === "boolean" ? value : fail(NO_OVERLOAD);
}

/** One `decisive` answer settles it, whatever failed before. Otherwise the first error stands. */
function decide<T>(decisive: boolean, items: readonly T[], test: (item: T) => boolean): boolean {
  let failure: Failure | undefined;
  for (const item of items) {
    try {
      if (test(item) === decisive) return decisive;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      // What we cannot evaluate might have been decisive, so it outweighs an error.
      if (failure === undefined || failure.kind === "error" && error.kind !== "error") failure = error;
    }
  }
  if (failure) throw failure;
  return !decisive;
}

function call(name: string, args: Tree[], scope: Scope): CelValue {
  if (name === "has" && args.length === 1) {
    const [field] = args;
    if (field.op !== ".") return lack("has() needs a field");
    return member(run(field.args[0], scope), field.args[1]) !== undefined;
  }
  if (name === "cel.bind" && args.length === 3) {
    let value: CelValue | undefined;
    const bound = nameOf(args[0]);
    return run(args[2], (name) => name === bound ? value ??= run(args[1], scope) : scope(name));
  }
  return callFunction(name, args.map((arg) => run(arg, scope)));
}

function method(name: string, receiver: Tree, args: Tree[], scope: Scope): CelValue {
  if (receiver.op === "id" && NAMESPACES.includes(receiver.args)) {
    return call(`${receiver.args}.${name}`, args, scope);
  }
  const target = run(receiver, scope);
  const variables = loopVariables(name, args.length);
  if (isOpaque(target, "optional")) {
    const { value } = target;
    if (name === "orValue" && args.length === 1) return value === undefined ? run(args[0], scope) : value;
    if (name === "or" && args.length === 1) return value === undefined ? run(args[0], scope) : target;
    if (name.startsWith("opt") && variables > 0) {
      if (value === undefined) return target;
      const mapped = run(args[1], within(scope, [nameOf(args[0])], [value]));
      return name === "optMap" ? optional(mapped) : mapped;
    }
  }
  if (variables === 0) return callFunction(`.${name}`, [target, ...args.map((arg) => run(arg, scope))]);
  const goType = own(GO_TYPES, typeOf(target));
  if (goType) fail(`got 'types.${goType}', expected iterable type`);
  if (!Array.isArray(target) && !(target instanceof Map) || name.startsWith("opt")) {
    return lack(`it calls ${name}() on ${typeOf(target)}`);
  }
  return loop(name, target, args.slice(0, variables).map(nameOf), args.slice(variables), scope);
}

/** How many of a method's first arguments name variables. It is 0 unless the method is a macro. */
export function loopVariables(name: string, args: number): number {
  if (name === "all" || name === "exists" || name === "exists_one") {
    return args === 2 || args === 3 ? args - 1 : 0;
  }
  if (name === "filter" || name === "optMap" || name === "optFlatMap") return args === 2 ? 1 : 0;
  if (name === "map") return args === 2 || args === 3 ? 1 : 0;
  if (name === "existsOne") return args === 3 ? 2 : 0;
  return /^transform(List|Map)$/.test(name) && (args === 3 || args === 4) ? 2 : 0;
}

function loop(
  name: string,
  over: CelValue[] | CelMap,
  names: string[],
  body: Tree[],
  outer: Scope,
): CelValue {
  const pairs = Array.isArray(over) ? over.map((item, i) => [BigInt(i), item]) : [...over];
  spend(pairs.length);
  const rounds = pairs.map(([key, item]) => ({
    key,
    scope: within(outer, names, names.length === 1 && Array.isArray(over) ? [item] : [key, item]),
  }));
  const holds = ({ scope }: { scope: Scope }) => truth(body[0], scope);
  if (name === "all" || name === "exists") return decide(name === "exists", rounds, holds);
  if (name.startsWith("exists")) return rounds.filter(holds).length === 1;
  if (name === "filter") return rounds.filter(holds).map(({ scope }) => scope(names[0]));
  const made = rounds.flatMap((round): [CelValue, CelValue][] =>
    body.length === 1 || holds(round) ? [[round.key, run(body.at(-1)!, round.scope)]] : []
  );
  return name === "transformMap" ? new Map(made) : made.map(([, value]) => value);
}

function within(outer: Scope, names: string[], values: CelValue[]): Scope {
  return (name) => names.includes(name) ? values[names.indexOf(name)] : outer(name);
}

function nameOf(tree: Tree): string {
  return tree.op === "id" ? tree.args : lack("a macro's variable is not a name");
}
