/** A served cluster with a custom kind, for tests of what the server says about its kinds. */
import { create } from "../../apiserver/calls.ts";
import { createWorld, type WorldOptions } from "../../cluster/bootstrap.ts";
import { parseManifests } from "../../manifest/documents.ts";
import { settle } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";
import { handlerOf } from "../handler.ts";

export const WIDGETS = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wd], categories: [toys]}
  versions:
  - name: v1beta1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  - name: v1
    served: true
    storage: false
    subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
    additionalPrinterColumns:
    - {name: Size, type: integer, jsonPath: .spec.size}
    - {name: Color, type: string, priority: 1, description: Its color, jsonPath: .spec.color}
    - {name: Tags, type: string, jsonPath: .spec.tags}
    - {name: First, type: string, jsonPath: ".spec.tags[*]"}
    - {name: Wrong, type: boolean, jsonPath: .spec.color}
    - {name: Ratio, type: number, format: double, jsonPath: .spec.ratio}
    - {name: Cut, type: integer, jsonPath: .spec.ratio}
    - {name: Gone, type: string, jsonPath: .spec.gone}
    - {name: Bad, type: date, jsonPath: .spec.color}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [size]
            properties:
              size: {type: integer, description: How big.}
              ratio: {type: number}
              color: {type: string}
              port: {x-kubernetes-int-or-string: true}
              note: {type: string, nullable: true}
              tags: {type: array, items: {type: string}}
`;

export interface Served {
  world: World;
  add(manifests: string): void;
  get(path: string, headers?: Record<string, string>): Promise<Response>;
  read<T = Record<string, unknown>>(path: string, accept?: string): Promise<T>;
}

export function served(options: WorldOptions = {}): Served {
  const world = createWorld({ nodes: "1x4cpu/16Gi", ...options });
  const handler = handlerOf(world);
  const get: Served["get"] = (path, headers) => handler(new Request(`http://localhost${path}`, { headers }));
  return {
    world,
    get,
    read: async (path, accept = "application/json") => (await get(path, { Accept: accept })).json(),
    add(manifests) {
      for (const object of parseManifests(manifests)) create(world, object);
      settle(world);
    },
  };
}
