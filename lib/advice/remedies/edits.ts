/** A change to a stand-in, told as changes to the fields of its custom resource. */
import type { KubeObject } from "../../api/types.ts";
import type { WrittenField } from "../../api/write_options.ts";
import { asFields, isRecord } from "../../base/records.ts";
import { origins } from "../../world/origins.ts";
import type { World } from "../../world/world.ts";
import { pathTo } from "../operators/traced.ts";

/** A null value removes the field. */
export type Edit = WrittenField & { value: unknown };

/** Undefined if the patch sets something that the resource has no field for. */
export function editsFor(world: World, standIn: KubeObject, patch: unknown): Edit[] | undefined {
  const origin = origins.get(world, standIn.metadata.uid ?? "");
  const edits = leavesOf(patch, standIn, "").map(({ path, value }) => {
    const field = origin?.fieldOf?.(path);
    return field && { ...field, value };
  });
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

function leavesOf(patch: unknown, current: unknown, path: string): { path: string; value: unknown }[] {
  if (Array.isArray(patch) && Array.isArray(current) && /ontainers$/.test(path)) {
    return patch.flatMap(({ name, ...changes }) => {
      const index = current.findIndex((container) => container.name === name);
      return leavesOf(changes, current[index], pathTo(path, index));
    });
  }
  if (!isRecord(patch)) return [{ path, value: patch }];
  return Object.entries(patch).flatMap(([key, value]) =>
    leavesOf(value, asFields(current)[key], pathTo(path, key))
  );
}
