/** A profile can run a plugin's filter or score without the stage that prepares it. Most plugins then fail. */
import type { PluginName } from "./config/registry.ts";
import type { Stages } from "./config/stages.ts";
import type { EnabledPlugin, Failure, Plugin } from "./framework.ts";

type Complaints = Partial<Record<PluginName, string>>;

const WITHOUT_PRE_FILTER: Complaints = {
  NodePorts: 'reading "PreFilterNodePorts" from cycleState: not found',
  NodeResourcesFit: 'error reading "PreFilterNodeResourcesFit" from cycleState: not found',
  VolumeRestrictions: 'cannot read "PreFilterVolumeRestrictions" from cycleState',
  VolumeBinding: "not found",
  PodTopologySpread: 'reading "PreFilterPodTopologySpread" from cycleState: not found',
  InterPodAffinity: 'error reading "PreFilterInterPodAffinity" from cycleState: not found',
  DynamicResources: "not found",
};

const WITHOUT_PRE_SCORE: Complaints = {
  TaintToleration: 'failed to read "PreScoreTaintToleration" from cycleState: not found',
  PodTopologySpread: 'error reading "PreScorePodTopologySpread" from cycleState: not found',
  InterPodAffinity: 'failed to read "PreScoreInterPodAffinity" from cycleState: not found',
};

/** What takes the place of the plugin's own stages. */
export function unprepared(
  name: PluginName,
  plugin: Plugin,
  { stages }: { stages: Stages },
): Partial<EnabledPlugin> {
  const inFilter = !stages.preFilter.includes(name) && WITHOUT_PRE_FILTER[name];
  const failures = inFilter ? [broken(name, `running "${name}" filter plugin: ${inFilter}`)] : undefined;
  return {
    ...failures && { mayFail: true, filter: () => () => failures },
    ...!stages.preScore.includes(name) &&
      { scoreError: (pod) => WITHOUT_PRE_SCORE[name] ?? plugin.preScore?.(pod) },
  };
}

/** The plugins of a profile that will fail, each with the stage that it lacks. */
export function lackingStages(stages: Stages): [PluginName, "preFilter" | "preScore"][] {
  const lacking = (point: "preFilter" | "preScore", users: readonly PluginName[], complaints: Complaints) =>
    users.filter((name) => name in complaints && !stages[point].includes(name))
      .map((name): [PluginName, typeof point] => [name, point]);
  return [
    ...lacking("preFilter", stages.filter, WITHOUT_PRE_FILTER),
    ...lacking("preScore", stages.score, WITHOUT_PRE_SCORE),
  ];
}

function broken(name: PluginName, reason: string): Failure {
  const detail = `the scheduler's profile runs ${name} at filter, but not at preFilter`;
  return {
    reason,
    evictionMayHelp: false,
    isError: true,
    explain: () => ({ detail, facts: { type: "profile" } }),
  };
}
