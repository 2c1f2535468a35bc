/** Probes and lifecycle hooks. */
import type { Container, IntOrString, Probe } from "../types.ts";
import type { Field } from "./field.ts";
import { headerNameProblems, portNameProblems } from "./names.ts";

interface Handler extends Probe {
  httpGet?: Probe["httpGet"] & { httpHeaders?: { name: string }[] };
  sleep?: { seconds: number };
  terminationGracePeriodSeconds?: number;
}

export const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"] as const;
const ACTIONS = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"] as const;
const TIMINGS = [
  "initialDelaySeconds",
  "timeoutSeconds",
  "periodSeconds",
  "successThreshold",
  "failureThreshold",
] as const;

export function checkPort(port: IntOrString | undefined, field: Field): void {
  if (typeof port === "string") field.obeys(port, portNameProblems);
  else field.between(port ?? 0, 1, 65535);
}

export function checkProbesAndHooks(container: Container, gracePeriod: number, field: Field): void {
  const hooks: { postStart?: Handler; preStop?: Handler } = container.lifecycle ?? {};
  for (const name of ["postStart", "preStop"] as const) {
    if (hooks[name]) checkHandler(hooks[name], gracePeriod, field.at("lifecycle").at(name));
  }
  for (const name of PROBES) {
    const probe: Handler | undefined = container[name];
    if (probe === undefined) continue;
    const place = field.at(name);
    checkHandler(probe, gracePeriod, place);
    for (const timing of TIMINGS) place.at(timing).notNegative(probe[timing]);
    const ownGrace = probe.terminationGracePeriodSeconds;
    place.at("terminationGracePeriodSeconds").positive(ownGrace);
    if (name !== "readinessProbe") {
      if ((probe.successThreshold ?? 1) !== 1) {
        place.at("successThreshold").invalid(probe.successThreshold, "must be 1");
      }
    } else if (ownGrace !== undefined) {
      place.at("terminationGracePeriodSeconds").invalid(ownGrace, "must not be set for readinessProbes");
    }
  }
}

function checkHandler(handler: Handler, gracePeriod: number, field: Field): void {
  const [action, ...others] = ACTIONS.filter((name) => handler[name]);
  if (action === undefined) return field.required("must specify a handler type");
  const place = field.at(action);
  if (action === "exec") {
    if (!handler.exec?.command?.length) place.at("command").required();
  } else if (action === "sleep") {
    const seconds = handler.sleep?.seconds ?? 0;
    if (seconds < 0 || seconds > gracePeriod) {
      place.invalid(
        seconds,
        `must be non-negative and less than terminationGracePeriodSeconds (${gracePeriod})`,
      );
    }
  } else checkPort(handler[action]?.port, place.at("port"));
  if (action === "httpGet") {
    place.at("scheme").optionalOneOf(handler.httpGet?.scheme, "HTTP", "HTTPS");
    for (const { name } of handler.httpGet?.httpHeaders ?? []) {
      place.at("httpHeaders").obeys(name, headerNameProblems);
    }
  }
  for (const other of others) field.at(other).forbidden("may not specify more than 1 handler type");
}
