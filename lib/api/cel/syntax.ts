/** CEL text to a tree, by cel-js. */
import { type ASTNode, Environment, ParseError } from "npm:@marcbachmann/cel-js@8";

export type Tree = ASTNode;
export type Parsed = { tree: Tree } | { fault: string; code: string; offset: number };

let environment: Environment | undefined;
const parsed = new Map<string, Parsed>();

export function parseCel(expression: string): Parsed {
  let result = parsed.get(expression);
  if (result === undefined) {
    if (parsed.size > 10_000) parsed.clear();
    parsed.set(expression, result = read(expression));
  }
  return result;
}

function read(expression: string): Parsed {
  environment ??= new Environment({ unlistedVariablesAreDyn: true, enableOptionalTypes: true });
  try {
    return { tree: environment.parse(expression).ast };
  } catch (error) {
    if (error instanceof RangeError) {
      return { fault: "it is nested too deeply", code: "limit_exceeded", offset: 0 };
    }
    if (!(error instanceof ParseError)) throw error;
    return { fault: error.summary, code: error.code, offset: error.range?.start ?? 0 };
  }
}
