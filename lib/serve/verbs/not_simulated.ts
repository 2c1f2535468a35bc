/** What Kubernetes does and Podlab does not, said so that the client prints it. */
import type { KindInfo } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { asFields, own } from "../../base/records.ts";
import type { Call, Exchange } from "../http/exchange.ts";
import type { Route } from "../http/route.ts";
import { notSimulated } from "../http/status.ts";

const NO_IMAGE = "it runs no image";
const NO_NETWORK = "its pods have no network";

/** By subresource or kind. */
const REFUSALS: Record<string, string> = {
  attach: `Podlab cannot attach to a container: ${NO_IMAGE}`,
  ephemeralcontainers: `Podlab cannot add an ephemeral container: ${NO_IMAGE}`,
  exec: `Podlab cannot exec in a container: ${NO_IMAGE}`,
  portforward: `Podlab cannot forward a port: ${NO_NETWORK}`,
  proxy: `Podlab cannot proxy a request: ${NO_NETWORK}, and its nodes serve nothing`,
  token: "Podlab cannot issue a token: it has one user, who may do everything",
  TokenReview: "Podlab cannot review a token: it issues none",
  SubjectAccessReview: "Podlab cannot say what another user may do: it does not evaluate RBAC",
};

export function refuseUnsimulated({ request }: Exchange, { id }: KindInfo, { subresource }: Route): void {
  const refusal = own(REFUSALS, subresource ?? id.replace(/^Local/, ""));
  if (refusal) throw notSimulated(refusal);
  // Answering as the administrator would pass for proof that the other user may do this.
  if (request.headers.has("Impersonate-User")) {
    throw notSimulated("Podlab cannot act as another user: it does not evaluate RBAC");
  }
}

/** For an object that has been stored, but will not have its effect. */
export function warnIfInert({ resource: { id }, warn }: Call, { spec }: KubeObject): void {
  if (id === "MutatingWebhookConfiguration" || id === "ValidatingWebhookConfiguration") {
    warn(`Podlab stores this ${id}, but will not call its webhooks`);
  } else if (id === "APIService" && asFields(spec).service) {
    warn("Podlab stores this APIService, but will not call its Service");
  } else if (
    id === "CustomResourceDefinition" && asFields(asFields(spec).conversion).strategy === "Webhook"
  ) {
    warn("Podlab stores this CustomResourceDefinition, but will not call its conversion webhook");
  }
}
