/** The real API server gives each object as protobuf and as JSON, and decoding the one must give the other. */
import { servedKinds } from "../../lib/api/schema/kinds.ts";
import { typeOfKind } from "../../lib/api/schema/schema.ts";
import { type Fields, without } from "../../lib/base/records.ts";
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { decodeProtobuf } from "../../lib/serve/protobuf/decode.ts";
import { type Api, bodyOf } from "../../props/conformance/api.ts";
import { startControlPlane } from "../../props/conformance/control_plane.ts";
import { filled, FILLINGS } from "./protocol/filled.ts";
import { QUICK } from "./served.ts";

/** Where etcd holds the kinds that are not under their plural. */
const FOLDERS: Record<string, string> = {
  CustomResourceDefinition: "apiextensions.k8s.io/customresourcedefinitions",
  Endpoints: "services/endpoints",
  Ingress: "ingress",
  Node: "minions",
  ReplicationController: "controllers",
  Service: "services/specs",
};
const NOT_STORED = /Review$|^Binding$|^ComponentStatus$/;

/** Go writes an unset field that lacks `omitempty` as null, which reads the same as leaving it out. */
function comparable(json: string): unknown {
  return JSON.parse(json, function (key, value) {
    // Only the envelope has a kind. The API server gives these theirs after decoding.
    if (key === "volumeClaimTemplates") {
      return value.map((claim: Fields) => without(claim, "apiVersion", "kind"));
    }
    return value === null && !Array.isArray(this) ? undefined : value;
  });
}

async function assertSameInBoth(api: Api, path: string, body?: object): Promise<void> {
  const { connection } = api;
  const ask = (accept: string): Promise<Response> =>
    fetch(connection.server + path, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      client: connection.client,
      headers: { accept, authorization: `Bearer ${connection.token}`, "content-type": "application/json" },
    });
  const asJson = async (): Promise<string> => {
    const response = await ask("application/json");
    assert(response.ok, `${path}: ${response.ok || await response.text()}`);
    return response.text();
  };
  const json = await asJson();
  const bytes = await (await ask("application/vnd.kubernetes.protobuf")).bytes();
  // The API server's own controllers write to a few kinds.
  if (json !== await asJson()) return assertSameInBoth(api, path, body);
  assertEquals<unknown>(decodeProtobuf(bytes), comparable(json), path);
}

Deno.test("protobuf decodes to the JSON that the real API server gives", { ignore: QUICK }, async (t) => {
  const { api, etcd, stop } = await startControlPlane({ controllers: false, kubelet: false });
  try {
    for (const { apiVersion, kind, plural, namespaced } of servedKinds()) {
      // The API server acts on an APIService, and does not survive an invalid one.
      if (NOT_STORED.test(kind) || kind === "APIService") continue;
      await t.step(`${apiVersion} ${kind}`, async () => {
        for (const filling of FILLINGS) {
          const object = filled(typeOfKind(apiVersion, kind)!, filling);
          const name = `${filling}-${apiVersion.replace(/\W/g, "-")}`;
          const namespace = namespaced ? "default" : undefined;
          await etcd.put(
            ["/registry", FOLDERS[kind] ?? plural, namespace, name].filter(Boolean).join("/"),
            JSON.stringify({
              ...object,
              apiVersion,
              kind,
              metadata: { ...object.metadata, name, namespace },
            }),
          );
          const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
          await assertSameInBoth(api, `${root}${namespaced ? "/namespaces/default" : ""}/${plural}/${name}`);
        }
      });
    }
    await t.step("APIService", async () => {
      const service = { namespace: "default", name: "missing", port: 8443 };
      const spec = {
        group: "example.test",
        version: "v1",
        groupPriorityMinimum: 1,
        versionPriority: 2,
        service,
        caBundle: btoa("none"),
      };
      const path = "/apis/apiregistration.k8s.io/v1/apiservices";
      bodyOf(await api.request("POST", path, { metadata: { name: "v1.example.test" }, spec }));
      for (const name of ["v1.example.test", "v1.apps"]) await assertSameInBoth(api, `${path}/${name}`);
    });
    await t.step(
      "Scale",
      () => assertSameInBoth(api, "/api/v1/namespaces/default/replicationcontrollers/distinct-v1/scale"),
    );
    await t.step("the reviews", async () => {
      const resourceAttributes = { namespace: "default", verb: "get", resource: "pods" };
      const access = { user: "someone", groups: ["a", "b"], extra: { scopes: ["c"] }, resourceAttributes };
      for (
        const [path, spec] of Object.entries({
          "authentication.k8s.io/v1/tokenreviews": { token: api.connection.token },
          "authentication.k8s.io/v1/selfsubjectreviews": undefined,
          "authorization.k8s.io/v1/subjectaccessreviews": access,
          "authorization.k8s.io/v1/namespaces/default/localsubjectaccessreviews": access,
          "authorization.k8s.io/v1/selfsubjectaccessreviews": { resourceAttributes },
        })
      ) await assertSameInBoth(api, `/apis/${path}`, { spec });
    });
  } finally {
    await stop();
  }
});
