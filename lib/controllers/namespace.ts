/** Furnishes a new namespace, and empties a deleted one. */
import { attempt } from "../api/errors.ts";
import { isTerminating } from "../api/metadata.ts";
import { kindById } from "../api/schema/kinds.ts";
import { create, remove, revise } from "../apiserver/calls.ts";
import { request } from "../apiserver/request.ts";
import { type Controller, enqueue } from "../world/world.ts";

const NAME = "namespace";

const FURNITURE = [
  { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "default" } },
  { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "kube-root-ca.crt" }, data: { "ca.crt": "" } },
];

export const namespaceController: Controller = {
  name: NAME,
  watches: {
    Namespace: (world, { after }) => after && enqueue(world, NAME, after.metadata.name),
    "*"(world, { kind, before, after }) {
      const name = before?.metadata.namespace;
      if (after || name === undefined) return;
      const namespace = world.store.get("Namespace", "", name);
      if (FURNITURE.some((each) => each.kind === kind) || (namespace && isTerminating(namespace))) {
        enqueue(world, NAME, name);
      }
    },
  },
  reconcile(world, name) {
    const namespace = world.store.get("Namespace", "", name);
    if (namespace === undefined) return;
    if (!isTerminating(namespace)) {
      const missing = FURNITURE.filter(({ kind, metadata }) => !world.store.get(kind, name, metadata.name));
      for (const object of missing) attempt(() => create(world, object, { namespace: name }));
      return;
    }
    request(world, { verb: "deletecollection", resource: kindById("Event"), namespace: name });
    for (const object of world.store.contentsOf(name)) remove(world, object);
    if (world.store.contentsOf(name).length > 0) return;
    const finalizers = namespace.spec?.finalizers?.filter((each) => each !== "kubernetes") ?? [];
    revise(world, namespace, { spec: finalizers.length > 0 ? { finalizers } : {} });
  },
};
