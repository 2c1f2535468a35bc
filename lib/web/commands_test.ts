import { assertEquals } from "../dev_deps.ts";
import type { Command } from "../kubectl/framework/command.ts";
import { PROGRAMS } from "../shell/session.ts";
import { fetchCommandsFor, noPrograms, PARTS } from "./commands.ts";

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
