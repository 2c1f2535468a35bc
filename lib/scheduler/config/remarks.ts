/** What a sound configuration asks for that is not simulated, and what in it does not do what it seems to. */
import { lackingStages } from "../unprepared.ts";
import { type Args, type Configuration, type Profile, profilesOf, secondsIn } from "./format.ts";
import { isPlugin, type Point, POINTS } from "./registry.ts";
import { fieldsOf } from "./fields.ts";
import { namesOf, stagesOf } from "./stages.ts";
import { unknownPluginHint } from "./start_up.ts";

export interface Remark {
  type: "notSimulated" | "warning";
  path: string;
  message: string;
}

const notSimulated = (path: string, message: string): Remark => ({ type: "notSimulated", path, message });
const warning = (path: string, message: string): Remark => ({ type: "warning", path, message });

export function remarksOn(config: Configuration): Remark[] {
  return [
    ...sampling(config),
    ...(config.extenders ?? []).map((_, i) =>
      notSimulated(`extenders[${i}]`, "no extender is called, so it neither filters, scores nor binds")
    ),
    ...profilesOf(config).flatMap((profile, i) =>
      [...sampling(profile), ...onPlugins(profile), ...onArgs(profile)]
        .map((remark) => ({ ...remark, path: `profiles[${i}].${remark.path}` }))
    ),
  ];
}

/** 0 asks for what a scheduler does with no file at all. */
function sampling({ percentageOfNodesToScore: percent = 0 }: Profile): Remark[] {
  const message = `every node is scored; with over 100 nodes, Kubernetes stops once ${percent}% of them fit`;
  return percent > 0 && percent < 100 ? [notSimulated("percentageOfNodesToScore", message)] : [];
}

function onPlugins({ plugins = {} }: Profile): Remark[] {
  const stages = stagesOf(plugins);
  const unknown = [...POINTS, "multiPoint" as const].flatMap((point) =>
    namesOf(plugins[point]?.disabled).flatMap((name, i) =>
      name === "*" || isPlugin(name) ? [] : [warning(`plugins.${point}.disabled[${i}]`, noSuchPlugin(name))]
    )
  );
  const failing = lackingStages(stages).map(([name, point]) =>
    warning(
      `plugins.${point}`,
      `${name} runs without its ${point}, so it fails with an error whenever it is asked`,
    )
  );
  const steps: Point[] = ["filter", "reserve", "preBind"];
  const halved = (["VolumeBinding", "DynamicResources"] as const)
    .filter((name) => new Set(steps.map((point) => stages[point].includes(name))).size > 1)
    .map((name) =>
      notSimulated("plugins", `${name} runs at only some of ${steps.join(", ")}; here it serves no claim`)
    );
  const unscored =
    "with no score plugin, Kubernetes takes the first node that it finds to fit; here the seed picks one";
  return [
    ...unknown,
    ...failing,
    ...halved,
    ...stages.score.length > 0 ? [] : [notSimulated("plugins", unscored)],
  ];
}

function noSuchPlugin(name: string): string {
  return `there is no plugin ${JSON.stringify(name)}, so this has no effect (${unknownPluginHint(name)})`;
}

function onArgs({ pluginConfig = [] }: Profile): Remark[] {
  return pluginConfig.flatMap(({ name = "", args = {} }, i) => {
    const path = `pluginConfig[${i}]`;
    if (!isPlugin(name)) return [warning(path, noSuchPlugin(name))];
    if (!fieldsOf(`v1.${name}Args`)) {
      return [warning(path, `${name} takes no arguments, so this has no effect`)];
    }
    return unsimulatedArgs(args).map(([field, message]) => notSimulated(`${path}.args.${field}`, message));
  });
}

/** Only where they differ from the defaults, which a file that a scheduler has written out lists in full. */
function unsimulatedArgs(args: Args): [field: string, message: string][] {
  const { minCandidateNodesPercentage: percentage = 10, minCandidateNodesAbsolute: absolute = 100 } = args;
  const { bindTimeoutSeconds = 600, filterTimeout = "10s" } = args;
  const everyNode = "preemption weighs every node here; Kubernetes stops once it has enough candidates";
  const rows: [boolean, string, string][] = [
    [percentage < 10, "minCandidateNodesPercentage", everyNode],
    [percentage < 100 && absolute < 100, "minCandidateNodesAbsolute", everyNode],
    [bindTimeoutSeconds !== 600, "bindTimeoutSeconds", "a pod waits for its volumes with no time limit here"],
    [secondsIn(filterTimeout) !== 10, "filterTimeout", "the search for devices takes no time here"],
  ];
  return rows.filter(([holds]) => holds).map(([, field, message]) => [field, message]);
}
