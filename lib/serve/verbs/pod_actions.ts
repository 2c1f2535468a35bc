/** Bindings and evictions, which are answered with a Status. */
import { receive } from "../../api/receive.ts";
import { kindById } from "../../api/schema/kinds.ts";
import { request } from "../../apiserver/request.ts";
import { asFields } from "../../base/records.ts";
import type { Call } from "../http/exchange.ts";
import { json } from "../http/respond.ts";
import { badRequest, status } from "../http/status.ts";
import { deleteOptions } from "./deletion.ts";
import { writeOptions } from "./options.ts";
import { sentObject } from "./sent_object.ts";
import { transact } from "./transaction.ts";

const TYPES = {
  binding: { apiVersion: "v1", kind: "Binding" },
  eviction: { apiVersion: "policy/v1", kind: "Eviction" },
};

export async function servePodAction(call: Call): Promise<Response> {
  const { world, route } = call;
  const subresource = route.subresource === "eviction" ? "eviction" : "binding";
  const written = writeOptions(call);
  const { value, duplicates } = await sentObject(call, TYPES[subresource]);
  const body = receive(value, { ...written, duplicates, namespace: route.namespace });
  const { name } = body.metadata;
  if (route.name !== undefined && name !== route.name) {
    throw badRequest(`name in URL does not match name in ${body.kind} object`);
  }
  const removal = deleteOptions(asFields(asFields(body).deleteOptions));
  const options = { ...written, ...removal, dryRun: written.dryRun || removal.dryRun };
  const address = { resource: kindById("Pod"), subresource, namespace: route.namespace, name } as const;
  transact(world, () => request(world, { verb: "create", ...address, body, options }));
  return json({ ...status("Success"), code: 201 }, 201);
}
