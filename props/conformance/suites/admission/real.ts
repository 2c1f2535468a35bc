/** Plays a case on the real control plane, in a namespace of its own. */
import type { KubeObject, ResourceList, ResourceQuota } from "../../../../lib/api/types.ts";
import { entry, without } from "../../../../lib/base/records.ts";
import { type Api, bodyOf, pathOf, type Reply } from "../../api.ts";
import type { ControlPlane } from "../../control_plane.ts";
import { sleep, waitFor } from "../../harness/waiting.ts";
import { type Answer, type Verdict, verdictOn } from "./answer.ts";
import { type Action, actionsOf, type AdmissionCase, CLUSTER_FIXTURES, policiesOf } from "./cases.ts";

const MERGE = "application/merge-patch+json";
/** Admission and the quota controller read from caches, and nothing tells when those have caught up. */
const CACHE_LAG_MS = 300;
/** A limit that no case uses. Changing it makes the controller count again, and shows when it has. */
const MARKER = "count/podtemplates";

const furnished = new WeakMap<ControlPlane, Promise<void>>();
let serial = 0;

export async function askKubernetes(plane: ControlPlane, item: AdmissionCase): Promise<Answer> {
  const { api } = plane;
  await entry(furnished, plane, () => createAll(api, CLUSTER_FIXTURES));
  const namespace = `team${serial++}`;
  await createAll(api, policiesOf(item, namespace));
  await recount(api, namespace);
  const verdicts: Verdict[] = [];
  for (const action of actionsOf(item, namespace)) {
    const { status, body } = await send(api, action);
    if (status >= 300) verdicts.push({ refused: (body as Error).message });
    else verdicts.push(action.verb === "create" ? verdictOn(body as KubeObject) : {});
    if (status < 300 && action.verb !== "create") await recount(api, namespace);
  }
  const used = await recount(api, namespace);
  // Node ports are few, and all namespaces share them.
  await api.remove("Service", namespace);
  return { verdicts, used };
}

async function createAll(api: Api, objects: object[]): Promise<void> {
  for (const object of objects) bodyOf(await api.create(object));
}

async function send(api: Api, action: Action): Promise<Reply> {
  const { kind, metadata: { namespace, name } } = action.object;
  const path = pathOf(kind, namespace, name);
  if (action.verb === "create") return api.create(action.object);
  if (action.verb === "patch") {
    const { part, fields } = action;
    return api.request("PATCH", part === "status" ? `${path}/status` : path, { [part]: fields }, MERGE);
  }
  const reply = await api.request("DELETE", path);
  await waitFor(`${path} to go`, async () => !await api.get(kind, namespace, name));
  return reply;
}

async function recount(api: Api, namespace: string): Promise<ResourceList[]> {
  await sleep(CACHE_LAG_MS);
  const used: ResourceList[] = [];
  for (const { metadata: { name } } of await api.list("ResourceQuota", namespace)) {
    const mark = `${++serial}1`;
    const patch = { spec: { hard: { [MARKER]: mark } } };
    bodyOf(await api.request("PATCH", pathOf("ResourceQuota", namespace, name), patch, MERGE));
    const counted = await waitFor(`the status of ${name}`, async () => {
      const { status } = await api.get<ResourceQuota>("ResourceQuota", namespace, name) ?? {};
      return status?.hard?.[MARKER] === mark && status.used?.[MARKER] !== undefined && status.used;
    });
    used.push(without(counted, MARKER));
  }
  await sleep(CACHE_LAG_MS);
  return used;
}
