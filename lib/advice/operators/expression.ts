/** What stands between `$(` and `)` in a rule. It has CEL's syntax, and a field that is not set is no error. */
import { parseCel, type Tree } from "../../api/cel/syntax.ts";
import { InputError } from "../../base/errors.ts";
import { sum } from "../../base/numbers.ts";
import { own } from "../../base/records.ts";
import { closest } from "../../base/text.ts";
import { child, isSet, type Traced } from "./traced.ts";

export type Scope = ReadonlyMap<string, Traced>;

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  max: Math.max,
  min: Math.min,
};

const FUNCTIONS: Record<string, { arity: number; call(args: Traced[]): Traced }> = {
  max: { arity: 2, call: ([a, b]) => calculate("max", a, b) },
  min: { arity: 2, call: ([a, b]) => calculate("min", a, b) },
  sum: { arity: 1, call: ([{ value }]) => ({ value: sum(Array.isArray(value) ? value : [], numberIn) }) },
  int: { arity: 1, call: ([a]) => /^\d+$/.test(String(a.value)) ? { ...a, value: Number(a.value) } : a },
  endsWith: { arity: 2, call: ([a, b]) => ({ value: String(a.value).endsWith(String(b.value)) }) },
};

/** Blames the user's field where there is one. */
export function wrongType({ from }: Traced, wanted: string): InputError {
  if (!from) return new InputError(`expected ${wanted}`);
  const { document, path } = from;
  return new InputError(`${path}: must be ${wanted}`, { file: document.file, line: document.lineOf(path) });
}

function numberIn(operand: Traced): number {
  if (typeof operand.value !== "number" && operand.value !== undefined) throw wrongType(operand, "a number");
  return operand.value ?? 0;
}

function calculate(operator: string, a: Traced, b: Traced): Traced {
  const value = ARITHMETIC[operator](numberIn(a), numberIn(b));
  if (a.value === undefined || b.value === undefined) return {};
  // A bound leaves the field's meaning as it is, and a sum does not.
  return { value, from: /max|min/.test(operator) ? a.from : undefined };
}

/** Plain text and expressions, in turn. `$$(` is a literal `$(`. */
export function splitText(text: string): (string | Tree)[] {
  const start = /\$?\$\(/.exec(text);
  if (!start) return text ? [text] : [];
  const [before, after] = [text.slice(0, start.index), text.slice(start.index + start[0].length)];
  if (start[0] === "$$(") return [`${before}$(`, ...splitText(after)];
  let depth = 1;
  for (const { 0: token, index } of after.matchAll(/"[^"]*"|'[^']*'|[()]/g)) {
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (depth > 0) continue;
    const parsed = parseCel(after.slice(0, index));
    if ("fault" in parsed) throw new InputError(`cannot read $(${after.slice(0, index)}): ${parsed.fault}`);
    return [...splitText(before), parsed.tree, ...splitText(after.slice(index + 1))];
  }
  throw new InputError("a $( is never closed");
}

/** Every operand is evaluated, so one run in a scope of unset values finds each unknown name. */
export function evaluate(tree: Tree, scope: Scope): Traced {
  const all = (trees: Tree[]): Traced[] => trees.map((each) => evaluate(each, scope));
  switch (tree.op) {
    case "value":
      if (typeof tree.args === "bigint") return { value: Number(tree.args) };
      return typeof tree.args === "object" ? {} : { value: tree.args };
    case "id":
      return scope.get(tree.args) ?? unknown("name", tree.args, [...scope.keys()]);
    case ".":
      return child(evaluate(tree.args[0], scope), tree.args[1]);
    case "[]": {
      const [of, { value: key }] = all(tree.args);
      return child(of, typeof key === "number" ? key : String(key));
    }
    case "!_":
      return { value: !isSet(evaluate(tree.args, scope)) };
    case "?:": {
      const [test, yes, no] = all(tree.args);
      return isSet(test) ? yes : no;
    }
    case "||": {
      const [a, b] = all(tree.args);
      return isSet(a) ? a : { ...b, from: isSet(b) ? b.from ?? a.from : a.from };
    }
    case "&&": {
      const [a, b] = all(tree.args);
      return isSet(a) ? b : {};
    }
    case "==":
    case "!=": {
      const [a, b] = all(tree.args);
      return { value: (a.value === b.value) === (tree.op === "==") };
    }
    case "call": {
      const [name, args] = tree.args;
      const { arity, call } = own(FUNCTIONS, name) ?? unknown("function", name, Object.keys(FUNCTIONS));
      if (args.length !== arity) {
        throw new InputError(`${name}() takes ${arity}, not ${args.length} arguments`);
      }
      return call(all(args));
    }
    default:
      if (!own(ARITHMETIC, tree.op)) throw new InputError("it uses a part of CEL that rules do not have");
      return calculate(tree.op, ...all(tree.args as Tree[]) as [Traced, Traced]);
  }
}

export function unknown(what: string, name: string, known: string[]): never {
  const meant = closest(name, known);
  const hint = meant ? `did you mean "${meant}"?` : `use one of ${known.join(", ")}`;
  throw new InputError(`unknown ${what} "${name}"; ${hint}`);
}
