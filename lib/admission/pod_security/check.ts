/** What a check of the Pod Security Standards is, and the words that checks share. */
import type { Container, Labels, PodSpec, SecurityContext } from "../../api/types.ts";
import { compareText } from "../../base/text.ts";

/** The pod itself, or one of its containers. */
export interface Holder {
  /** `spec`, or as in `spec.containers[0]`. */
  path: string;
  container?: Container;
  context: SecurityContext;
}

/** A pod, as a check sees it. */
export interface Subject {
  spec: PodSpec;
  annotations: Labels;
  /** The minor version of the standard. */
  minor: number;
  pod: Holder;
  containers: (Holder & { container: Container })[];
}

/** `fields` are those of the pod that are at fault, or that it lacks. */
export interface Violation {
  reason: string;
  detail: string;
  fields: string[];
}

export type Check = (subject: Subject) => Violation | undefined;

/** `what` is a field of each holder's security context. Without culprits, nothing is violated. */
export function violation(
  culprits: Holder[],
  what: string,
  reason: string,
  detail: string,
): Violation | undefined {
  if (culprits.length === 0) return;
  return { reason, detail, fields: culprits.map(({ path }) => `${path}.securityContext.${what}`) };
}

export function holdersWhere(
  { pod, containers }: Subject,
  isAtFault: (context: SecurityContext) => unknown,
): Holder[] {
  return [pod, ...containers].filter(({ context }) => isAtFault(context));
}

export const quoted = (items: string[]): string => items.map((item) => `"${item}"`).join(", ");

export const distinct = (items: string[]): string[] => [...new Set(items)].sort(compareText);

export const noun = (word: string, items: unknown[]): string => items.length === 1 ? word : `${word}s`;

/** `volumes "a", "b"` */
export const listed = (word: string, items: string[]): string => `${noun(word, items)} ${quoted(items)}`;

export const uses = (users: unknown[]): string => users.length === 1 ? "uses" : "use";

/** `pod and containers "a", "b"` */
export function who(holders: Holder[]): string {
  const names = holders.flatMap(({ container }) => container?.name ?? []);
  return [
    ...names.length < holders.length ? ["pod"] : [],
    ...names.length > 0 ? [listed("container", names)] : [],
  ]
    .join(" and ");
}
