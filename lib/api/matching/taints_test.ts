import { assertEquals } from "../../dev_deps.ts";
import { formatTaint, tolerates, untolerated } from "./taints.ts";

const taint = { key: "gpu", value: "yes", effect: "NoSchedule" };

Deno.test("a toleration's missing key or effect is a wildcard, but its missing value is not", () => {
  const matching = [{ operator: "Exists" }, { key: "gpu", operator: "Exists" }, { key: "gpu", value: "yes" }];
  const others = [{ key: "gpu" }, { key: "ssd", operator: "Exists" }, { ...taint, effect: "NoExecute" }];
  assertEquals([...matching, ...others].filter((toleration) => tolerates(toleration, taint)), matching);
});

Deno.test("only taints of the given effects need tolerating", () => {
  const soft = { key: "spot", effect: "PreferNoSchedule" };
  assertEquals(untolerated([taint, soft], undefined, ["NoSchedule"]), [taint]);
  assertEquals([taint, soft].map(formatTaint), ["gpu=yes:NoSchedule", "spot:PreferNoSchedule"]);
});
