/** Whatever a file of settings holds, a check uses it or refuses it. */
import { PodlabError } from "../../lib/base/errors.ts";
import { withProject } from "../../lib/cli/project.ts";
import { SUBCOMMANDS } from "../../lib/cli/subcommands.ts";
import { assert, type fc } from "../../lib/dev_deps.ts";
import { parseFlags } from "../../lib/kubectl/framework/flags.ts";
import { memoryFiles } from "../../lib/shell/memory_files.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { MANIFESTS } from "../fuzz/objects.ts";
import { CACHE, POOL_FILES, PROJECT_FILES, RULE_FILES, SCHEDULER_CONFIGS } from "../fuzz/settings.ts";
import { law } from "../law.ts";

/** It runs on any nodes, since the search for remedies would take most of the time. */
const WEB = JSON.stringify(MANIFESTS.find(({ kind }) => kind === "Deployment")).replace(
  "DoNotSchedule",
  "ScheduleAnyway",
);

/** `flagsFor` gives the rest of a `podlab check` that reads the file, or throws a PodlabError. */
function usedOrRefused(what: string, given: fc.Arbitrary<string>, flagsFor: (text: string) => string): void {
  law({
    says: `${what} is used or refused, and never crashes a check`,
    when: "It is valid, but for up to three wrong values and three slips in its text",
    lesson: "23-check-your-manifests",
    given,
    runs: 10,
    reaches: { used: 0.05, refused: 0.05 },
    holds(text, seen) {
      const files = { "settings.yaml": text, "web.yaml": WEB, "cache.yaml": CACHE };
      let flags: string;
      try {
        flags = flagsFor(text);
      } catch (error) {
        if (error instanceof PodlabError) return seen("refused");
        throw error;
      }
      const outcome = testShell({ nodes: "none", files }).run(`podlab check ${flags}`);
      seen(outcome.code === 2 ? "refused" : "used");
      assert(outcome.text !== "" && !/\[object Object\]|\bundefined\b/.test(outcome.text), outcome.text);
    },
  });
}

usedOrRefused(
  "A scheduler configuration",
  SCHEDULER_CONFIGS,
  () => "web.yaml --nodes 2x2cpu/4Gi --zones 2 --scheduler-config settings.yaml",
);
usedOrRefused("A pool file", POOL_FILES, () => "web.yaml --nodes settings.yaml");
usedOrRefused("A rule file", RULE_FILES, () => "cache.yaml --nodes 1x2cpu/4Gi --rules settings.yaml");
usedOrRefused("A project file", PROJECT_FILES, (text) => {
  const check = SUBCOMMANDS.find(({ name }) => name === "check")!;
  const project = withProject(memoryFiles({ "podlab.yaml": text }), check, parseFlags([], check.flags));
  const { flags } = project ?? parseFlags([], check.flags);
  return check.flags.flatMap(({ name }) => flags.list(name).map((value) => `--${name}=${value}`))
    .map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
});
