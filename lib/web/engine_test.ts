import shop from "../../examples/shop.yaml" with { type: "text" };
import { assertEquals } from "../dev_deps.ts";
import { createEngine } from "./engine.ts";
import { PLAYGROUND_FILE } from "./protocol.ts";

Deno.test("the playground's check prints what the command then does at its prompt", () => {
  for (const [manifests, code] of [[shop, 1], [shop.replace("1500m", "1"), 0], ["", 2]] as const) {
    const engine = createEngine();
    const opening = engine.act({ type: "check", manifests });
    assertEquals(opening.code, code);
    assertEquals(opening, engine.act({ type: "command", text: `podlab check ${PLAYGROUND_FILE}` }));
  }
});
