/**
 * The faults for which the API server refuses an expression, as far as they are certain without a full type
 * checker: syntax, undeclared names, plainly mismatched operands and the type of the result.
 */
import { own } from "../../base/records.ts";
import { loopVariables, TYPE_NAMES } from "./evaluate.ts";
import { FUNCTIONS } from "./functions.ts";
import { parseCel, type Tree } from "./syntax.ts";
import { typeOf } from "./values.ts";

/** A type's name, or the fields of an object. "?" is a type that was not worked out. */
export type CelType = string | { [field: string]: CelType };
export type Declarations = Record<string, CelType>;

/** What Kubernetes declares beside FUNCTIONS. A call of one of these compiles, and may be left unevaluated. */
const OTHER_FUNCTIONS = `has uint bytes duration timestamp or orValue ofNonZeroValue unwrap unwrapOpt quote
  getDate getDayOfMonth getDayOfWeek getDayOfYear getFullYear getHours getMilliseconds getMinutes getMonth getSeconds
  url isURL getScheme getHost getHostname getPort getEscapedPath getQuery ip isIP isCanonical family isUnspecified
  isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast cidr isCIDR containsIP containsCIDR masked
  prefixLength validate path group serviceAccount resource subresource namespace name check allowed reason errored
  error fieldSelector labelSelector transformMapEntry slice flatten sort sortBy distinct reverse range`.split(
  /\s+/,
);
const NAMESPACES = ["sets", "optional", "format", "strings", "lists", "ip", "google", "net", "kubernetes"];
const SCALARS = ["bool", "int", "double", "string"];
const RESULTS: [RegExp, string][] = [
  [/^(has|all|exists|exists_one|matches|contains|startsWith|endsWith|bool)$/, "bool"],
  [/^(size|int)$/, "int"],
  [/^(string|lowerAscii|upperAscii|trim|join)$/, "string"],
  [/^quantity$/, "kubernetes.Quantity"],
  [/^semver$/, "kubernetes.Semver"],
];
/** Valid CEL that cel-js cannot parse: optional entries, quoted fields, `.5`, `.name`, `br''` and messages. */
const BEYOND_PARSER = /[[{,]\s*\?|`|(^|[^\w)\]'"\s])\s*\.|\bb[rR]['"]|\w\s*\{/;
const OPERANDS =
  "{'[', '{', '(', '.', '-', '!', 'true', 'false', 'null', NUM_FLOAT, NUM_INT, NUM_UINT, STRING, BYTES, IDENTIFIER}";

/** The type of a field or an entry. */
function itemOf(type: CelType): CelType {
  return type === "dyn" ? type : typeof type === "string" && /^map\(string, (.*)\)$/.exec(type)?.[1] || "?";
}

/** A map, a quantity or a version can be equal to its like, and has no other operator. */
const isWhole = (type: string): boolean => /^(map\(|kubernetes\.)/.test(type);

function isDeclared(name: string): boolean {
  return OTHER_FUNCTIONS.includes(name) ||
    Object.keys(FUNCTIONS).some((signature) => `.${signature}`.includes(`.${name}(`));
}

/** The type of the result, and the API server's words if it refuses the expression. */
export function compileCel(expression: string, declared: Declarations): { type: CelType; fault?: string } {
  const faults: [offset: number, text: string][] = [];
  const report = (offset: number, text: string): CelType => (faults.push([offset, text]), "?");
  const undeclared = (offset: number, name: string) =>
    report(offset, `undeclared reference to '${name}' (in container '')`);
  const after = (tree: Tree, token: string): number => expression.indexOf(token, tree.end);

  function check(tree: Tree, scope: Declarations): CelType {
    const each = (trees: Tree[]): CelType[] => trees.map((part) => check(part, scope));
    switch (tree.op) {
      case "value":
        return typeof tree.args === "object" ? "?" : typeOf(tree.args);
      case "id": {
        const isBuiltIn = [...TYPE_NAMES, ...NAMESPACES, "optional_type"].includes(tree.args);
        return own(scope, tree.args) ?? (isBuiltIn ? "?" : undeclared(tree.start, tree.args));
      }
      case ".": {
        const [of, field] = tree.args;
        const type = check(of, scope);
        if (typeof type === "string") return itemOf(type);
        return own(type, field) ?? report(after(of, "."), `undefined field '${field}'`);
      }
      case "[]":
        return itemOf(each(tree.args)[0]);
      case ".?":
        return check(tree.args[0], scope), "?";
      case "[?]":
      case "list":
        return each(tree.args), "?";
      case "map":
        return each(tree.args.flat()), "?";
      case "!_":
        return check(tree.args, scope), "bool";
      case "-_":
        return check(tree.args, scope), "?";
      case "?:": {
        const [, a, b] = each(tree.args);
        return a === b ? a : "?";
      }
      case "call":
        return each(tree.args[1]), resultOf(tree.args[0], expression.indexOf("(", tree.start));
      case "rcall": {
        const [name, receiver, args] = tree.args;
        check(receiver, scope);
        const count = name === "sortBy" || (name === "bind" && own(scope, "cel"))
          ? 1
          : name === "transformMapEntry"
          ? 2
          : loopVariables(name, args.length);
        const inner = { ...scope, ...Object.fromEntries(args.slice(0, count).map((id) => [id.args, "?"])) };
        for (const arg of args.slice(count)) check(arg, inner);
        const isQualified = receiver.op === "id" && NAMESPACES.includes(receiver.args);
        return resultOf(name, after(receiver, "("), count > 0 || isQualified);
      }
      default: {
        const [a, b] = each(tree.args).map((type) => typeof type === "string" ? type : "?");
        const isArithmetic = /^[-+*/%]$/.test(tree.op);
        const isOrderedNumbers = /[<>]/.test(tree.op) && [a, b].sort().join() === "double,int";
        const areUnlike = a !== b && [a, b].every((type) => SCALARS.includes(type) || isWhole(type));
        const lacksOperator = !/^[=!]=$/.test(tree.op) && [a, b].some(isWhole) && ![a, b].includes("?");
        if ((areUnlike || lacksOperator) && !isOrderedNumbers && !/in|&|\|/.test(tree.op)) {
          const text = `found no matching overload for '_${tree.op}_' applied to '(${a}, ${b})'`;
          return report(after(tree.args[0], tree.op), text);
        }
        return !isArithmetic ? "bool" : a === b && SCALARS.includes(a) ? a : "?";
      }
    }
  }

  function resultOf(name: string, offset: number, isKnown = false): CelType {
    if (!isKnown && !isDeclared(name)) return undeclared(offset, name);
    return RESULTS.find(([names]) => names.test(name))?.[1] ?? "?";
  }

  const parsed = parseCel(expression);
  let type: CelType = "?";
  if ("tree" in parsed) {
    try {
      type = check(parsed.tree, declared);
    } catch (error) {
      // A chain of operators too long for the stack is left to evaluation, which names it.
      if (!(error instanceof RangeError)) throw error;
    }
  } else if (parsed.code !== "limit_exceeded" && !BEYOND_PARSER.test(expression)) {
    const endsEarly = parsed.code === "unexpected_token" && parsed.offset === expression.length;
    report(
      parsed.offset,
      `Syntax error: ${endsEarly ? `mismatched input '<EOF>' expecting ${OPERANDS}` : parsed.fault}`,
    );
  }
  if (faults.length === 0) return { type };
  const shown = faults.sort(([a], [b]) => a - b).slice(0, 100).map((fault) => pointAt(expression, ...fault));
  return { type: "?", fault: `compilation failed: ${shown.join("\n")}` };
}

function pointAt(expression: string, offset: number, text: string): string {
  const before = expression.slice(0, offset).split("\n");
  const column = before.at(-1)!.length;
  const line = expression.split("\n")[before.length - 1].replaceAll("\t", " ");
  return `ERROR: <input>:${before.length}:${column + 1}: ${text}\n | ${line}\n | ${".".repeat(column)}^`;
}
