import { assertEquals, assertMatch } from "../../dev_deps.ts";
import { served, WIDGETS } from "../discovery/testing.ts";

const as = (form: string, version = "v1"): string => `application/json;as=${form};v=${version};g=meta.k8s.io`;
const ACCOUNTS = "/api/v1/namespaces/default/serviceaccounts";

interface Table {
  columnDefinitions: { name: string; type: string; format: string; priority: number }[];
  rows: {
    cells: unknown[];
    conditions?: { type: string; reason: string }[];
    object: { kind: string } | null;
  }[];
}

Deno.test("output: a Table has the API server's names, types and priorities", async () => {
  const { columnDefinitions } = await served().read<Table>("/apis/apps/v1/replicasets", as("Table"));
  assertEquals(columnDefinitions.map((it) => `${it.name} ${it.type} ${it.format} ${it.priority}`), [
    "Name string name 0",
    "Desired integer  0",
    "Current integer  0",
    "Ready integer  0",
    "Age string  0",
    "Containers string  1",
    "Images string  1",
    "Selector string  1",
  ]);
});

Deno.test("output: includeObject says what a row carries", async () => {
  const { read, get } = served();
  const carried = async (include: string): Promise<string | undefined> =>
    (await read<Table>(`${ACCOUNTS}/default?includeObject=${include}`, as("Table"))).rows[0].object?.kind;
  assertEquals(await Promise.all(["", "Object", "None"].map(carried)), [
    "PartialObjectMetadata",
    "ServiceAccount",
    undefined,
  ]);
  assertEquals((await get(`${ACCOUNTS}?includeObject=x`, { Accept: as("Table") })).status, 400);
});

Deno.test("output: a custom kind's cells have the types of its printer columns, or are null", async () => {
  const { read, add } = served();
  add(WIDGETS);
  add(`apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: x}
spec: {size: 2, ratio: 1.5, color: red, tags: [a, b]}`);
  const cells = async (version: string): Promise<unknown[]> =>
    (await read<Table>(`/apis/example.com/${version}/widgets`, as("Table"))).rows[0].cells;
  assertEquals(await cells("v1"), ["x", 2, "red", '["a","b"]', "a", null, 1.5, 1, null, "<invalid>", "0s"]);
  assertEquals(await cells("v1beta1"), ["x", "0s"]);
});

Deno.test("output: the row of a pod that has ended says so", async () => {
  const { read, add } = served();
  add(`apiVersion: v1\nkind: Pod\nmetadata: {name: x}
spec: {restartPolicy: Never, containers: [{name: c, image: busybox, command: ["false"]}]}`);
  const [{ conditions }] = (await read<Table>("/api/v1/namespaces/default/pods", as("Table"))).rows;
  assertEquals(conditions?.map(({ type, reason }) => [type, reason]), [["Completed", "Failed"]]);
});

Deno.test("output: only the first Table of a watch defines the columns", async () => {
  const { body } = await served().get("/api/v1/serviceaccounts?watch=1", { Accept: as("Table") });
  const reader = body!.getReader();
  const lines = new TextDecoder().decode((await reader.read()).value).trim().split("\n");
  await reader.cancel();
  assertEquals(lines.map((line) => JSON.parse(line).object.columnDefinitions?.length), [
    3,
    ...Array(3).fill(undefined),
  ]);
});

Deno.test("output: the first form that can be given is chosen, and none is a 406", async () => {
  const { read, get } = served();
  const chosen = async (path: string, accept: string): Promise<unknown> => {
    const { kind, code } = await read(path, accept);
    return code ?? kind;
  };
  const cases: [string, string | number, string | number][] = [
    [`${as("Table", "v9")},application/json`, "ServiceAccount", "ServiceAccountList"],
    [`*/*,${as("Table", "v1beta1")}`, "Table", "Table"],
    [`${as("Table")};q=0.5,application/json`, "ServiceAccount", "ServiceAccountList"],
    ["application/vnd.kubernetes.protobuf", "ServiceAccount", "ServiceAccountList"],
    [as("PartialObjectMetadata"), "PartialObjectMetadata", 406],
    [as("PartialObjectMetadataList"), 406, "PartialObjectMetadataList"],
    [as("Table", "v9"), 406, 406],
    ["text/html", 406, 406],
  ];
  for (const [accept, one, list] of cases) {
    assertEquals(
      [await chosen(`${ACCOUNTS}/default`, accept), await chosen(ACCOUNTS, accept)],
      [one, list],
      accept,
    );
  }
  assertMatch(
    await (await get(ACCOUNTS, { Accept: "application/yaml" })).text(),
    /^kind: ServiceAccountList$/m,
  );
});
