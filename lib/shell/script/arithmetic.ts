/** `$((...))`: whole numbers of 64 bits, with C's operators. */
import { InputError } from "../../base/errors.ts";

/** It also bounds how deep the parser goes. */
const MAX_TOKENS = 1000;

type Operation = (a: bigint, b: bigint) => bigint | boolean;

/** From the loosest to the tightest. */
const LEVELS: Record<string, Operation>[] = [
  { "||": (a, b) => a !== 0n || b !== 0n },
  { "&&": (a, b) => a !== 0n && b !== 0n },
  { "|": (a, b) => a | b },
  { "^": (a, b) => a ^ b },
  { "&": (a, b) => a & b },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
  { "<<": (a, b) => a << (b & 63n), ">>": (a, b) => a >> (b & 63n) },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => a / divisor(b), "%": (a, b) => a % divisor(b) },
  { "**": power },
];
const OPERATORS = new Map(
  LEVELS.flatMap((operations, level) =>
    Object.entries(operations).map(([sign, apply]) => [sign, { level, apply }])
  ),
);

function divisor(value: bigint): bigint {
  if (value === 0n) throw new InputError("division by 0");
  return value;
}

function power(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n || exponent > 4096n) throw new InputError("an exponent must be from 0 to 4096");
  return base ** exponent;
}

/** Evaluated late, so that the side which `&&`, `||` or `?:` skips cannot fail. */
type Value = () => bigint;

export function calculate(expression: string, variables: ReadonlyMap<string, string>): bigint {
  const tokens: string[] = expression.match(/\w+|\*\*|&&|\|\||<<|>>|\+\+|[<>=!]=|\S/g) ?? ["0"];
  const fail = (): never => {
    throw new InputError(
      "syntax error in $((...)), which takes numbers, variables and operators, but no assignment",
    );
  };
  const accept = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  const operand = (): Value => {
    const token = tokens.shift() ?? fail();
    if (token === "(") {
      const inner = conditional();
      return accept(")") ? inner : fail();
    }
    if (/^\w/.test(token)) return () => numberOf(/^\d/.test(token) ? token : variables.get(token) ?? "");
    if (!"+-!~".includes(token)) fail();
    const value = operand();
    if (token === "!") return () => BigInt(value() === 0n);
    return token === "-" ? () => -value() : token === "~" ? () => ~value() : value;
  };
  const binary = (loosest: number): Value => {
    let value = operand();
    for (let operator; (operator = OPERATORS.get(tokens[0])) && operator.level >= loosest;) {
      const [sign, left, { level, apply }] = [tokens.shift(), value, operator];
      const right = binary(sign === "**" ? level : level + 1);
      value = () => {
        const first = left();
        const isDecided = sign === (first === 0n ? "&&" : "||");
        return BigInt.asIntN(64, BigInt(apply(first, isDecided ? 0n : right())));
      };
    }
    return value;
  };
  const conditional = (): Value => {
    const test = binary(0);
    if (!accept("?")) return test;
    const [yes, no] = [conditional(), accept(":") ? conditional() : fail()];
    return () => test() !== 0n ? yes() : no();
  };

  if (tokens.length > MAX_TOKENS) throw new InputError(`$((...)) takes at most ${MAX_TOKENS} terms`);
  const value = conditional();
  return tokens.length === 0 ? value() : fail();
}

function numberOf(text: string): bigint {
  const match = /^([-+]?)(0[xX][\da-fA-F]{1,40}|0[0-7]{0,40}|[1-9]\d{0,40}|)$/.exec(text.trim());
  if (!match) throw new InputError("$((...)) met a value that is no whole number");
  const size = BigInt(match[2].replace(/^0(?=\d)/, "0o"));
  return BigInt.asIntN(64, match[1] === "-" ? -size : size);
}
