/** Answers. */
import type { KubeObject } from "../../api/types.ts";
import { answer, outputOf } from "../output/output.ts";
import type { Call } from "./exchange.ts";
import { statusOf } from "./status.ts";

export function json(value: unknown, code = 200, contentType = "application/json"): Response {
  return new Response(JSON.stringify(value) + "\n", {
    status: code,
    headers: { "Content-Type": contentType },
  });
}

export function refusal(error: unknown): Response {
  const status = statusOf(error);
  const response = json(status, status.code);
  const seconds = status.details?.retryAfterSeconds;
  if (seconds) response.headers.set("Retry-After", String(seconds));
  return response;
}

/** Every answer that is one object goes through here. */
export function respond(call: Call, object: KubeObject, code = 200): Response {
  const output = outputOf(call);
  return answer(output, output.show(object), code);
}
