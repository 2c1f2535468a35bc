/** `podlab size` */
import { problemOf, type Setting } from "../../advice/size/pools.ts";
import { BadInput, type Counts } from "../../advice/size/problem.ts";
import { resize } from "../../advice/size/resize.ts";
import { size, type Sizing } from "../../advice/size/size.ts";
import { type Files, type Flags, UsageError } from "../../kubectl/framework/command.ts";
import { paragraphs } from "../../view/prose.ts";
import { findingLines } from "../../view/report.ts";
import { renderSizing } from "../../view/size/sizing.ts";
import { questionsIn } from "./check.ts";
import { type CheckCall, EXIT_CODES, loaderOf, readParts } from "./check_input.ts";
import { nodePlan } from "./cluster_options.ts";
import { formatJson, STRICT_FLAG, wantsJson } from "./options.ts";

export function runSize(files: Files, call: CheckCall): number {
  const json = wantsJson(call.flags);
  try {
    const sizing = sizeInput(files, call);
    call.io.out(json ? formatJson(sizing) : renderSizing(sizing));
    return EXIT_CODES[sizing.verdict];
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    const { findings } = error;
    if (json) call.io.out(formatJson({ pools: [], verdict: "badInput", findings }));
    else call.io.out(paragraphs([findingLines(findings), ["BAD INPUT: nothing was sized."]]));
    return EXIT_CODES.badInput;
  }
}

function sizeInput(files: Files, call: CheckCall): Sizing {
  const { flags } = call;
  const given = flags.list("nodes");
  const plan = nodePlan(flags, files);
  const { manifests, source, options } = readParts(files, { ...call, flags: withoutNodes(flags) }, {
    forgets: true,
  });
  const pools = plan.pools.filter(({ origin }) => origin === "file");
  const loader = loaderOf(manifests, source, { ...options, pools });
  // `check` takes a lone value of shapes as text, and reads a little into that.
  const isShapes = given.length === 1 && plan.fixed.length === 0 && plan.pools[0]?.origin === "shape";
  const shapesAt = (counts: Counts): string =>
    given[0].split(",").map((shape, index) => shape.replace(/\d+/, `${counts[index]}`)).join();
  const setting: Setting = {
    questions: questionsIn(flags),
    isStrict: flags.boolean(STRICT_FLAG.name),
    zones: flags.integer("zones"),
    load: (seed, nodes, counts) => loader(seed, isShapes ? shapesAt(counts) : nodes),
  };
  if (plan.pools.length > 0) return size(problemOf(plan, setting));

  return resize(
    (seed) => {
      const intake = loader(seed, plan.fixed.length > 0 ? plan.fixed : "none");
      if (intake.hasBadInput || intake.world.store.list("Node").length > 0) return intake;
      throw new UsageError(
        "name the nodes to count: --nodes 1x4cpu/16Gi, a pool file, or a dump that has Nodes",
      );
    },
    plan.fixed,
    setting,
  );
}

/** So that a large dump that was given to `--nodes` is read only once. */
function withoutNodes(flags: Flags): Flags {
  return { ...flags, list: (name) => name === "nodes" ? [] : flags.list(name) };
}
