/** What kube-scheduler finds wrong only as it sets a profile up. It stops at the first such fault. */
import { Field } from "../../api/validation/field.ts";
import { closest } from "../../base/text.ts";
import { type Fault, faultOf, type Profile } from "./format.ts";
import { isPlugin, PLUGIN_NAMES, type Point, POINTS, REGISTRY } from "./registry.ts";
import { inheritedAt, multiPointOf, namesOf, type PluginSets, stagesOf, weightsOf } from "./stages.ts";
import { checkFit } from "./validate_args.ts";

export function startUpFault(profile: Profile, index: number): Fault | undefined {
  const { schedulerName, plugins = {} } = profile;
  const fault = fitFault(profile) ?? namedFault(plugins) ?? multiPointFault(plugins) ?? lackFault(profile) ??
    weightFault(plugins);
  return fault && {
    ...fault,
    path: `profiles[${index}].${fault.path}`,
    message: `initializing profiles: creating profile for scheduler name ${schedulerName}: ${fault.message}`,
  };
}

export function unknownPluginHint(name: string): string {
  const meant = closest(name, PLUGIN_NAMES);
  return meant
    ? `did you mean "${meant}"?`
    : "Podlab has only the plugins that kube-scheduler 1.34 is built with";
}

function fitFault({ plugins = {}, pluginConfig = [] }: Profile): Fault | undefined {
  const index = pluginConfig.findIndex(({ name }) => name === "NodeResourcesFit");
  const enabled = [...multiPointOf(plugins), ...POINTS.flatMap((point) => plugins[point]?.enabled ?? [])];
  if (index < 0 || !namesOf(enabled).includes("NodeResourcesFit")) return undefined;
  const { args = {} } = pluginConfig[index];
  const [field, path] = [new Field(), `pluginConfig[${index}].args`];
  checkFit(args, field);
  const fault = faultOf(field);
  if (fault) {
    return {
      // The message leaves a level out.
      path: `${path}.${fault.path.replace(".shape", ".requestedToCapacityRatio.shape")}`,
      message: `initializing plugin "NodeResourcesFit": ${fault.message}`,
    };
  }
  const { type, requestedToCapacityRatio } = args.scoringStrategy ?? {};
  if (type !== "RequestedToCapacityRatio" || requestedToCapacityRatio) return undefined;
  const message = `${type} needs requestedToCapacityRatio.shape, and kube-scheduler crashes without it`;
  return { path: `${path}.scoringStrategy.type`, message };
}

const interfaceOf = (point: Point): string => `${point[0].toUpperCase()}${point.slice(1)}Plugin`;

function absent(point: Point, name: string, path: string): Fault {
  const message = `${interfaceOf(point)} ${JSON.stringify(name)} does not exist`;
  return { path, message, hint: unknownPluginHint(name) };
}

function repeated(point: Point, name: string, path: string): Fault {
  return { path, message: `plugin "${name}" already registered as "${interfaceOf(point)}"` };
}

function namedFault(sets: PluginSets): Fault | undefined {
  for (const point of POINTS) {
    const names = namesOf(sets[point]?.enabled);
    for (const [i, name] of names.entries()) {
      const path = `plugins.${point}.enabled[${i}]`;
      if (!isPlugin(name)) return absent(point, name, path);
      const { points } = REGISTRY[name];
      if (!points.includes(point)) {
        const message = `plugin "${name}" does not extend ${interfaceOf(point)} plugin`;
        return { path, message, hint: `it runs at ${points.join(", ")}` };
      }
      if (names.indexOf(name) < i) return repeated(point, name, path);
    }
  }
}

function multiPointFault(sets: PluginSets): Fault | undefined {
  const names = namesOf(sets.multiPoint?.enabled);
  const pathOf = (name: string): string => `plugins.multiPoint.enabled[${names.lastIndexOf(name)}]`;
  const unknown = names.find((name) => !isPlugin(name));
  for (const point of POINTS) {
    if (namesOf(sets[point]?.disabled).includes("*")) continue;
    if (unknown !== undefined) return absent(point, unknown, pathOf(unknown));
    const named = namesOf(sets[point]?.enabled);
    const twice = inheritedAt(point, sets).find((name, i, all) =>
      all.indexOf(name) < i && !named.includes(name)
    );
    if (twice) return repeated(point, twice, pathOf(twice));
  }
}

function lackFault({ schedulerName, plugins = {} }: Profile): Fault | undefined {
  const { queueSort, bind } = stagesOf(plugins);
  const whose = `for profile with scheduler name ${JSON.stringify(schedulerName)}`;
  const path = "plugins";
  if (queueSort.length === 0) {
    return {
      path,
      message: `only one queue sort plugin required ${whose}, but got 0`,
      hint: "enable PrioritySort",
    };
  }
  if (bind.length > 0) return undefined;
  return { path, message: `at least one bind plugin is needed ${whose}`, hint: "enable DefaultBinder" };
}

/** Kubernetes' guard against too large a sum trips once the weights so far add up to less than nothing. */
function weightFault(sets: PluginSets): Fault | undefined {
  const weights = weightsOf(sets);
  const scorers = namesOf([...sets.score?.enabled ?? [], ...multiPointOf(sets)]).filter(isPlugin)
    .filter((name) => REGISTRY[name].points.includes("score"));
  let total = 0;
  for (const name of new Set(scorers)) {
    if (total < 0) {
      return {
        path: "plugins",
        message: "total score of Score plugins could overflow",
        hint: "a weight is negative",
      };
    }
    total += weights[name]!;
  }
}
