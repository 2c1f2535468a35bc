import shop from "../../examples/shop.yaml" with { type: "text" };
import { assertEquals } from "../dev_deps.ts";
import type { Command } from "../kubectl/framework/command.ts";
import { PROGRAMS } from "../shell/session.ts";
import { fetchCommandsFor, LATE_CODE, noPrograms, PARTS } from "./commands.ts";
import { createEngine } from "./engine.ts";
import { PLAYGROUND_FILE } from "./protocol.ts";

const names = (commands: Command[] = []) => commands.map(({ name }) => name).sort();

async function fetchedFor(script: string) {
  const programs = noPrograms();
  await fetchCommandsFor(script, programs);
  return programs;
}

Deno.test("a part has every command of its verbs, and no other", async () => {
  for (const part of PARTS) {
    const fetched = await part.fetch();
    for (const program of ["kubectl", "podlab"] as const) {
      const wanted = PROGRAMS[program].filter(({ name }) => part[program]?.includes(name.split(" ")[0]));
      assertEquals(names(fetched.PROGRAMS[program]), names(wanted));
    }
  }
});

Deno.test("a script fetches what it calls, however deep", async () => {
  const { kubectl, podlab, builtins } = await fetchedFor(
    "for p in a; do cat <<E\nkubectl get $(podlab 'why' pod/$p)\nE\ndone",
  );
  assertEquals([names(kubectl), names(podlab), builtins.has("cat")], [[], ["capacity", "why"], true]);
});

Deno.test("a call that only running would reveal fetches everything", async () => {
  for (
    const script of ["$k get pods", "kubectl $verb", "kubectl -n a get pods", "kubectl", "kube{ctl,} get"]
  ) {
    assertEquals(await fetchedFor(script), PROGRAMS, script);
  }
});

Deno.test("the playground's check prints what the whole command does", async () => {
  for (const [manifests, code] of [[shop, 1], [shop.replace("1500m", "1"), 0], ["", 2]] as const) {
    const engine = createEngine(LATE_CODE, noPrograms());
    const opening = await engine.act({ type: "check", manifests });
    assertEquals(opening.code, code);
    assertEquals(opening, await engine.act({ type: "command", text: `podlab check ${PLAYGROUND_FILE}` }));
  }
});
