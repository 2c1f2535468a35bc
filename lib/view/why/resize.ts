/** A resize that is held up, as text. */
import type { ResizeHoldUp } from "../../advice/why/resize.ts";
import { own } from "../../base/records.ts";
import { describeRequests, wrap } from "../prose.ts";

const OUTLOOKS = {
  Deferred: "is Deferred: the kubelet tries again whenever room frees on the node.",
  Infeasible:
    "is Infeasible: this node can never grant it, and nothing moves the pod. Ask for less, or replace it.",
  Error: "is granted, but cannot be applied yet. The kubelet keeps trying.",
};

export function resizeLines({ reason, message, inForce, counted }: ResizeHoldUp): string[] {
  return [
    ...wrap(`Its resize ${own(OUTLOOKS, reason) ?? "is granted, and not yet in force."}`),
    ...message ? wrap(message, "  ") : [],
    ...wrap(
      `Meanwhile it runs with ${describeRequests(inForce)}. The scheduler and quotas count ${
        describeRequests(counted)
      }.`,
    ),
  ];
}
