/** Reads the selectors of a command line: `-l 'app=web,tier in (a,b)'`. */
import { InputError } from "../../base/errors.ts";
import { own, setOwn } from "../../base/records.ts";
import type { Labels, LabelSelector, Requirement } from "../types.ts";
import { labelValueProblems, qualifiedNameProblems } from "../validation/names.ts";
import { isInt64 } from "./selectors.ts";

const TOKEN = /!=|==|[!=<>(),]|[^\s!=<>(),]+/g;
const OPERATORS: Record<string, string> = {
  "=": "Equals",
  "==": "Equals",
  "!=": "NotIn",
  ">": "Gt",
  "<": "Lt",
  in: "In",
  notin: "NotIn",
};

const isWord = (token: string): boolean => /^[^!=<>(),]/.test(token);

/** The tokens that are left, last first. The end of the text reads as "". */
type Tokens = string[];
const peek = (tokens: Tokens): string => tokens.at(-1) ?? "";
const take = (tokens: Tokens): string => tokens.pop() ?? "";

function refuse(why: string): never {
  throw new InputError(`unable to parse requirement: ${why}`);
}

/** Empty text selects everything. Throws an InputError, in Kubernetes' words. */
export function parseSelector(text: string): LabelSelector {
  const tokens: Tokens = (text.match(TOKEN) ?? []).reverse();
  const matchLabels: Labels = {};
  const matchExpressions: Requirement[] = [];
  while (tokens.length > 0) {
    if (!startsRequirement(peek(tokens))) {
      throw new InputError(`found '${peek(tokens)}', expected: !, identifier, or 'end of string'`);
    }
    const { key, operator, values } = readRequirement(tokens);
    if (operator !== "Equals") matchExpressions.push({ key, operator, ...values && { values } });
    else if (own(matchLabels, key) === undefined) setOwn(matchLabels, key, values![0]);
    else matchExpressions.push({ key, operator: "In", values });

    const separator = take(tokens);
    if (separator === "") break;
    if (separator !== ",") throw new InputError(`found '${separator}', expected: ',' or 'end of string'`);
    if (!startsRequirement(peek(tokens))) {
      throw new InputError(`found '${peek(tokens)}', expected: identifier after ','`);
    }
  }
  return {
    ...Object.keys(matchLabels).length > 0 && { matchLabels },
    ...matchExpressions.length > 0 && { matchExpressions },
  };
}

function startsRequirement(token: string): boolean {
  return token === "!" || isWord(token);
}

function readRequirement(tokens: Tokens): Requirement {
  const negated = peek(tokens) === "!" && take(tokens) === "!";
  const key = take(tokens);
  if (!isWord(key)) refuse(`found '${key}', expected: identifier`);
  check("<nil>", key, qualifiedNameProblems(key));
  if (negated) return { key, operator: "DoesNotExist" };
  if (peek(tokens) === "" || peek(tokens) === ",") return { key, operator: "Exists" };

  const symbol = take(tokens);
  const operator = own(OPERATORS, symbol) ??
    refuse(`found '${symbol}', expected: in, notin, =, ==, !=, gt, lt`);
  const values = isWord(symbol) ? readSet(tokens) : [readValue(tokens)];
  if ((operator === "Gt" || operator === "Lt") && !isInt64(values[0])) {
    check("values[0]", values[0], ["for 'Gt', 'Lt' operators, the value must be an integer"]);
  }
  values.forEach((value, i) => check(`values[${i}][${key}]`, value, labelValueProblems(value)));
  return { key, operator, values };
}

function check(path: string, value: string, problems: string[]): void {
  if (problems.length > 0) refuse(`${path}: Invalid value: ${JSON.stringify(value)}: ${problems.join("; ")}`);
}

function readValue(tokens: Tokens): string {
  if (peek(tokens) === "" || peek(tokens) === ",") return "";
  return isWord(peek(tokens)) ? take(tokens) : refuse(`found '${peek(tokens)}', expected: identifier`);
}

/** A gap between commas, or between the brackets, is the empty value. */
function readSet(tokens: Tokens): string[] {
  if (peek(tokens) !== "(") refuse(`found '${peek(tokens)}' expected: '('`);
  const values = new Set<string>();
  for (let separator = take(tokens); separator !== ")";) {
    const given = isWord(peek(tokens));
    values.add(given ? take(tokens) : "");
    separator = take(tokens);
    if (separator !== "," && separator !== ")") {
      refuse(`found '${separator}', expected: ${given ? "',' or ')'" : "',', ')' or identifier"}`);
    }
  }
  return [...values].sort();
}
