/** The reviews by which a client asks who it is and what it may do. There is one user, who may do everything. */
import { ADMINISTRATOR } from "../../admission/policy/variables.ts";
import { decodeObject } from "../../api/decode/decode.ts";
import { invalid } from "../../api/errors.ts";
import { asFields, type Fields } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import type { Call } from "../http/exchange.ts";
import { json } from "../http/respond.ts";
import { badRequest } from "../http/status.ts";
import { writeOptions } from "./options.ts";
import { sentObject } from "./sent_object.ts";

const EVERYTHING = {
  resourceRules: [{ verbs: ["*"], apiGroups: ["*"], resources: ["*"] }],
  nonResourceRules: [{ verbs: ["*"], nonResourceURLs: ["*"] }],
  incomplete: false,
};

export async function serveReview(call: Call): Promise<Response> {
  const { validation } = writeOptions(call);
  const { value, duplicates } = await sentObject(call);
  const { object: { kind, apiVersion, spec }, warnings } = decodeObject(value, validation, duplicates);
  for (const { message } of warnings) call.warn(message);
  return json({ kind, apiVersion, metadata: {}, ...verdict(call, asFields(spec)) }, 201);
}

function verdict({ world, resource }: Call, spec: Fields): Fields {
  if (resource.id === "SelfSubjectReview") {
    return { metadata: { creationTimestamp: timestamp(world.now) }, status: { userInfo: ADMINISTRATOR } };
  }
  if (resource.id === "SelfSubjectRulesReview") {
    if (!spec.namespace) throw badRequest("no namespace on request");
    return { spec: {}, status: EVERYTHING };
  }
  if (!spec.resourceAttributes === !spec.nonResourceAttributes) {
    const message =
      "Invalid value: null: exactly one of nonResourceAttributes or resourceAttributes must be specified";
    throw invalid({ ...resource, kind: "" }, "", [{ path: "spec.resourceAttributes", message }]);
  }
  return { spec, status: { allowed: true } };
}
