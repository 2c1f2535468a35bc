import shop from "../../examples/shop.yaml" with { type: "text" };
import { assertEquals } from "../dev_deps.ts";
import { createEngine } from "./engine.ts";
import { PLAYGROUND_FILE } from "./protocol.ts";

Deno.test("the playground's check prints what the command then does at its prompt", () => {
  for (const [manifests, code] of [[shop, 1], [shop.replace("1500m", "1"), 0], ["", 2]] as const) {
    const engine = createEngine();
    const opening = engine.act({ type: "check", manifests });
    assertEquals(opening.code, code);
    const typed = engine.act({ type: "command", text: `podlab check ${PLAYGROUND_FILE}` });
    assertEquals([typed.output, typed.code], [opening.output, code]);
  }
});

const POD = "apiVersion: v1\nkind: Pod\nmetadata: { name: big }\nspec:\n  containers:\n  - name: app\n" +
  "    image: nginx\n    resources: { requests: { cpu: 1500m } }\n";

Deno.test("a check and an apply give the line of a fault", () => {
  for (const fault of ["1500 m", "[}", "1, cpu: 2 }, limitz: { a: 1"]) {
    const engine = createEngine();
    const outcomes = [
      engine.act({ type: "check", manifests: POD.replace("1500m", fault) }),
      engine.act({ type: "command", text: `kubectl apply -f ${PLAYGROUND_FILE}` }),
      engine.act({ type: "command", text: `podlab check ${PLAYGROUND_FILE}` }),
    ];
    for (const { findings = [], output } of outcomes) {
      const errors = findings.filter(({ severity }) => severity === "error");
      assertEquals(
        [...new Set(errors.map(({ file, line }) => `${file}:${line}`))],
        ["manifests.yaml:8"],
        output,
      );
    }
  }
});
