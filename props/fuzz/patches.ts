/** The four kinds of patch, each aimed at fields that the object has. */
import type { KubeObject } from "../../lib/api/types.ts";
import { asFields } from "../../lib/base/records.ts";
import { fc } from "../../lib/dev_deps.ts";
import { words } from "./text.ts";
import { altered, ODD_VALUES, type Path, pathsIn } from "./values.ts";

const DIRECTIVES = [
  "$patch",
  "$retainKeys",
  "$setElementOrder/containers",
  "$deleteFromPrimitiveList/finalizers",
];
const METADATA = ["finalizers", "ownerReferences", "managedFields", "resourceVersion", "uid", "annotations"];

const pointer = (path: Path): string =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** The way down to one value, with the name of each item on the way, which is most lists' merge key. */
function branch(whole: unknown, [key, ...rest]: Path, leaf: unknown): unknown {
  if (key === undefined) return leaf;
  const inner = branch(Reflect.get(whole as object, key), rest, leaf);
  return typeof key === "number" ? [inner] : { name: asFields(whole).name, [key]: inner };
}

/** By media type. */
export function patchesOf(object: KubeObject): Record<string, fc.Arbitrary<unknown>> {
  const path = fc.noBias(fc.constantFrom(...pathsIn(object)));
  const place = fc.tuple(path, fc.constantFrom("", "", "", "", "/-", "/-1", "/__proto__", "/~", "/99"))
    .map(([path, end]) => pointer(path) + end);
  const step = fc.record({
    op: words("add remove replace move copy test"),
    path: place,
    from: place,
    value: ODD_VALUES,
  });
  const directive = fc.dictionary(
    fc.constantFrom(...DIRECTIVES),
    fc.oneof(words("delete replace merge"), fc.constant(["name"]), ODD_VALUES),
    { minKeys: 1, maxKeys: 2 },
  );
  const branches = (leaf: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> =>
    fc.tuple(path, leaf).map(([path, value]) => branch(object, path, value));
  const whole = altered(fc.constant(object), [...DIRECTIVES, ...METADATA]);
  return {
    "application/json-patch+json": altered(fc.array(step, { maxLength: 3 })),
    "application/merge-patch+json": fc.oneof(branches(ODD_VALUES), whole),
    "application/strategic-merge-patch+json": fc.oneof(branches(ODD_VALUES), branches(directive), whole),
    "application/apply-patch+yaml": whole,
  };
}
