/** The `Accept` header. */

export interface MediaRange {
  /** In lower case, such as `application/json`. */
  type: string;
  /** Kubernetes' `as`, `g` and `v` name the kind that the answer is to be turned into. */
  parameters: ReadonlyMap<string, string>;
}

function parseRange(text: string): MediaRange {
  const [type, ...rest] = text.split(";").map((part) => part.trim());
  const pairs = rest.map((pair) => pair.split("=").map((word) => word.trim()) as [string, string]);
  return { type: type.toLowerCase(), parameters: new Map(pairs) };
}

const quality = ({ parameters }: MediaRange): number => Number(parameters.get("q") ?? 1) || 0;
const wildcards = ({ type }: MediaRange): number => type.split("*").length;

/** What the client takes, its favourite first. */
export function acceptedBy(request: Request): MediaRange[] {
  return (request.headers.get("Accept") || "*/*").split(",").map(parseRange)
    .sort((a, b) => quality(b) - quality(a) || wildcards(a) - wildcards(b));
}

export function allowsJson({ type }: MediaRange): boolean {
  return type === "application/json" || type === "application/*" || type === "*/*";
}
