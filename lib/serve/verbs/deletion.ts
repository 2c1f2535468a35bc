/** Delete and deletecollection. */
import { type FieldError, unforeseen } from "../../api/errors.ts";
import { isTerminating } from "../../api/metadata.ts";
import type { DeleteOptions } from "../../api/request.ts";
import { isFreeToGo } from "../../apiserver/deletion.ts";
import { request } from "../../apiserver/request.ts";
import { isShownWhenDeleted, orphansByDefault } from "../../apiserver/strategies/conventions.ts";
import { asFields, type Fields, isRecord } from "../../base/records.ts";
import { bodyOf } from "../http/body.ts";
import { type Call, flag } from "../http/exchange.ts";
import { json, respond } from "../http/respond.ts";
import { badRequest, status } from "../http/status.ts";
import { answer, outputOf } from "../output/output.ts";
import { latestVersion } from "../watch/journal.ts";
import { addressOf } from "./objects.ts";
import { dryRunFaults, integerIn, requireValid, unsupported } from "./options.ts";
import { transact } from "./transaction.ts";

/** Kubernetes' DeleteOptions. */
export interface SentOptions {
  dryRun?: string[];
  gracePeriodSeconds?: number;
  orphanDependents?: boolean;
  propagationPolicy?: string;
  preconditions?: DeleteOptions["preconditions"];
}

const POLICIES = ["Foreground", "Background", "Orphan"];
const isText = (value: unknown): boolean => typeof value === "string";

const SHAPES: [field: keyof SentOptions, goType: string, fits: (value: unknown) => boolean][] = [
  ["dryRun", "[]string", (value) => Array.isArray(value) && value.every(isText)],
  ["gracePeriodSeconds", "int64", Number.isInteger],
  ["orphanDependents", "bool", (value) => typeof value === "boolean"],
  ["propagationPolicy", "v1.DeletionPropagation", isText],
  [
    "preconditions",
    "v1.Preconditions",
    (value) => isRecord(value) && Object.values(value).every((each) => isText(each ?? "")),
  ],
];

export async function serveDeletion(call: Call): Promise<Response> {
  const { world, resource, query, warn } = call;
  const sent = call.bytes.length > 0 ? await optionsInBody(call) : optionsInQuery(query);
  const options = { ...deleteOptions(sent), warn };
  if (!options.cascade && orphansByDefault(resource)) {
    options.cascade = "orphan";
    if (resource.id === "Job") {
      warn(
        "child pods are preserved by default when jobs are deleted; set propagationPolicy=Background to remove them or set propagationPolicy=Orphan to suppress this warning",
      );
    }
  }
  if (call.verb === "deletecollection") return deleteAll(call, options);
  const object = transact(world, () => request(world, { verb: "delete", ...addressOf(call), options }));
  const remains = isTerminating(object) && !isFreeToGo(object);
  if (remains || isShownWhenDeleted(resource)) {
    return respond(call, object, remains && sent.orphanDependents === false ? 202 : 200);
  }
  const { name, uid } = object.metadata;
  return json({
    ...status("Success"),
    details: { name, group: resource.group || undefined, kind: resource.plural, uid },
  });
}

function deleteAll(call: Call, given: DeleteOptions): Response {
  const { world, query, resource: { id } } = call;
  const [labelSelector, fieldSelector] = ["labelSelector", "fieldSelector"].map((name) =>
    query.get(name) ?? ""
  );
  const options = { ...given, labelSelector, fieldSelector };
  const metadata = { resourceVersion: String(latestVersion(world, id)) };
  const deleted = transact(
    world,
    () => request(world, { verb: "deletecollection", ...addressOf(call), options }),
  );
  const output = outputOf(call);
  return answer(output, output.list(deleted, metadata));
}

function optionsInQuery(query: URLSearchParams): SentOptions {
  const [uid, resourceVersion] = ["uid", "resourceVersion"].map((name) => query.get(name) ?? undefined);
  return {
    dryRun: query.getAll("dryRun"),
    gracePeriodSeconds: integerIn(query, "gracePeriodSeconds"),
    orphanDependents: query.has("orphanDependents") ? flag(query, "orphanDependents") : undefined,
    propagationPolicy: query.get("propagationPolicy") ?? undefined,
    preconditions: { uid, resourceVersion },
  };
}

/** With a body, the API server reads no option from the query. */
async function optionsInBody(call: Call): Promise<SentOptions> {
  const { value } = await bodyOf(call, { apiVersion: "v1", kind: "DeleteOptions" });
  if (value !== null && (!isRecord(value) || (value.kind || "DeleteOptions") !== "DeleteOptions")) {
    throw badRequest("decoded object cannot be converted to DeleteOptions");
  }
  const sent: Fields = {};
  for (const [field, goType, fits] of SHAPES) {
    const given = sent[field] = asFields(value)[field] ?? undefined;
    if (given === undefined || fits(given)) continue;
    const found = Array.isArray(given) ? "array" : typeof given === "boolean" ? "bool" : typeof given;
    throw unforeseen(
      `json: cannot unmarshal ${found} into Go struct field DeleteOptions.${field} of type ${goType}`,
    );
  }
  return sent;
}

export function deleteOptions(sent: SentOptions): DeleteOptions {
  const { dryRun = [], gracePeriodSeconds, orphanDependents, propagationPolicy: policy, preconditions } =
    sent;
  const faults: FieldError[] = [];
  if (policy !== undefined && orphanDependents !== undefined) {
    const message = `Invalid value: ${
      JSON.stringify(policy)
    }: orphanDependents and deletionPropagation cannot be both set`;
    faults.push({ path: "propagationPolicy", message });
  }
  if (policy !== undefined && !POLICIES.includes(policy)) {
    faults.push(unsupported("propagationPolicy", policy, [...POLICIES, "nil"]));
  }
  requireValid("DeleteOptions", [...faults, ...dryRunFaults(dryRun)]);
  const older = orphanDependents === undefined ? undefined : orphanDependents ? "orphan" : "background";
  return {
    dryRun: dryRun.length > 0,
    gracePeriod: gracePeriodSeconds,
    cascade: policy?.toLowerCase() as DeleteOptions["cascade"] ?? older,
    preconditions: {
      uid: preconditions?.uid ?? undefined,
      resourceVersion: preconditions?.resourceVersion ?? undefined,
    },
  };
}
