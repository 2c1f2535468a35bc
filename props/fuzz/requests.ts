/** HTTP requests to a cluster that runs the shop. */
import { kindOf } from "../../lib/api/schema/kinds.ts";
import type { KubeObject } from "../../lib/api/types.ts";
import { fc } from "../../lib/dev_deps.ts";
import { JSON_TYPE, PROTOBUF_TYPE, YAML_TYPE } from "../../lib/serve/http/body.ts";
import { SELECTORS } from "./grammars.ts";
import { MANIFESTS } from "./objects.ts";
import { patchesOf } from "./patches.ts";
import { protobufOf } from "./protobuf.ts";
import { mutated, NUMBERS, sequence, several, words } from "./text.ts";
import { altered, written } from "./values.ts";

export interface Sent {
  method: string;
  /** With its query. */
  path: string;
  headers: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
}

const { constant, constantFrom, oneof, record } = fc;

function collectionOf(object: KubeObject): string {
  const { namespaced, plural } = kindOf(object);
  const root = object.apiVersion.includes("/") ? "apis" : "api";
  return `/${root}/${object.apiVersion}${namespaced ? "/namespaces/default" : ""}/${plural}`;
}

const pathOf = (object: KubeObject): string => `${collectionOf(object)}/${object.metadata.name}`;

function forEachObject(requests: (object: KubeObject) => fc.Arbitrary<Sent>): fc.Arbitrary<Sent> {
  return fc.noBias(constantFrom(...MANIFESTS).chain(requests));
}

function sending(
  method: string,
  path: fc.Arbitrary<string>,
  type: string,
  body: fc.Arbitrary<Sent["body"]>,
): fc.Arbitrary<Sent> {
  return record({ method: constant(method), path, headers: constant({ "Content-Type": type }), body });
}

export const PATCHES = forEachObject((object) =>
  oneof(
    ...Object.entries(patchesOf(object)).map(([type, patch]) => {
      const query = type.includes("apply")
        ? words("?fieldManager=a&force=true ?fieldManager=b")
        : constant("");
      const path = sequence(pathOf(object), constantFrom("", "", "", "", "/status"), query);
      return sending("PATCH", path, type, written(patch));
    }),
  )
);

function writes(
  object: KubeObject,
  type: string,
  bodyOf: (object: KubeObject) => fc.Arbitrary<Sent["body"]>,
): fc.Arbitrary<Sent> {
  const renamed = { ...object, metadata: { ...object.metadata, name: "new" } };
  return oneof(
    sending("POST", constant(collectionOf(object)), type, bodyOf(renamed)),
    sending("PUT", sequence(pathOf(object), constantFrom("", "", "/status")), type, bodyOf(object)),
  );
}

export const PROTOBUF_WRITES = forEachObject((object) => writes(object, PROTOBUF_TYPE, protobufOf));

const textOf = (sample: object): fc.Arbitrary<string> =>
  written(
    altered(constant(sample), ["status", "finalizers", "ownerReferences", "generateName", "managedFields"]),
  );

const SOLO = "/api/v1/namespaces/default/pods/solo";
const named = (apiVersion: string, kind: string, name: string): object => ({
  apiVersion,
  kind,
  metadata: { name },
});
const DELETION = { gracePeriodSeconds: 1, propagationPolicy: "Foreground", dryRun: [], preconditions: {} };

/** The routes whose body is no stored object. */
const ACTIONS: [method: string, path: string, sample: object][] = [
  ["POST", `${SOLO}/eviction`, { ...named("policy/v1", "Eviction", "solo"), deleteOptions: DELETION }],
  ["POST", "/api/v1/namespaces/default/pods/stuck/binding", {
    ...named("v1", "Binding", "stuck"),
    target: { kind: "Node", name: "n1" },
  }],
  ["PUT", "/apis/apps/v1/namespaces/default/deployments/web/scale", {
    ...named("autoscaling/v1", "Scale", "web"),
    spec: { replicas: 1 },
  }],
  ["PUT", "/api/v1/namespaces/other/finalize", {
    ...named("v1", "Namespace", "other"),
    spec: { finalizers: [] },
  }],
  ["POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", {
    spec: { resourceAttributes: { verb: "get" } },
  }],
  ["DELETE", SOLO, { ...DELETION, preconditions: { uid: "a", resourceVersion: "1" } }],
  ["DELETE", "/apis/apps/v1/namespaces/default/deployments", DELETION],
];

const FIELD_SELECTORS = several(
  sequence(
    words("metadata.name spec.nodeName status.phase constructor"),
    words("= == !="),
    words("n1 \\, \\"),
  ),
  ",",
  2,
);
const PARAMETER = oneof(
  fc.tuple(constant("labelSelector"), mutated(SELECTORS)),
  fc.tuple(constant("fieldSelector"), mutated(FIELD_SELECTORS)),
  fc.tuple(
    words("limit resourceVersion gracePeriodSeconds tailLines limitBytes sinceSeconds timeoutSeconds"),
    NUMBERS,
  ),
  fc.tuple(
    constant("continue"),
    mutated(constant('{"v":"meta.k8s.io/v1","rv":9,"start":"a"}')).map((text) =>
      btoa(encodeURI(text.toWellFormed()).replace(/%([0-7].)/g, decodeURIComponent))
    ),
  ),
  fc.tuple(
    words(
      `watch follow previous timestamps dryRun force container fieldManager fieldValidation includeObject sinceTime
      propagationPolicy orphanDependents resourceVersionMatch sendInitialEvents allowWatchBookmarks`,
    ),
    words("true true false All app Strict Object Orphan Exact NotOlderThan constructor 9999-99-99T00:00:00Z"),
  ),
);
const QUERY = fc.array(PARAMETER, { maxLength: 3 }).map((pairs) => `?${new URLSearchParams(pairs)}`);

const ACCEPT = mutated(words(`*/* application/json application/yaml ${PROTOBUF_TYPE},*/*;q=0.5
  application/json;as=Table;v=v1;g=meta.k8s.io application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io
  application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList`)).map((text) =>
  text.replace(/[^ -~]/g, "")
);

const PATHS = oneof(
  constantFrom(...MANIFESTS.map(collectionOf)),
  sequence(constantFrom(...MANIFESTS.map(pathOf)), constantFrom("", "", "", "/status", "/scale", "/proxy/a")),
  sequence(SOLO, words("/log /log /exec /resize /eviction /ephemeralcontainers")),
  words(
    `/ /api /apis /apis/apps /apis/constructor/v1 /api/v1/__proto__ /version /readyz/ping /api/v1/watch/pods
    /openapi/v3/apis/constructor /api/v1/events /apis/metrics.k8s.io/v1beta1/pods /apis/metrics.k8s.io/v1beta1/nodes/n1`,
  ),
);

export const REQUESTS: fc.Arbitrary<Sent> = fc.noBias(oneof(
  {
    arbitrary: record({
      method: words("GET GET GET GET GET DELETE DELETE POST PUT PATCH HEAD OPTIONS"),
      path: sequence(
        "/",
        oneof({ arbitrary: PATHS, weight: 3 }, mutated(PATHS)).map((path) => path.slice(1)),
        QUERY,
      ),
      headers: record({ Accept: ACCEPT }, { requiredKeys: [] }),
    }),
    weight: 3,
  },
  forEachObject((object) => oneof(writes(object, JSON_TYPE, textOf), writes(object, YAML_TYPE, textOf))),
  oneof(
    ...ACTIONS.map(([method, path, sample]) =>
      sending(method, sequence(path, oneof(constant(""), QUERY)), JSON_TYPE, textOf(sample))
    ),
  ),
));
