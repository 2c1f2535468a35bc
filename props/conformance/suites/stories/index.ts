/** Every story, by its file's name. Text imports need no permission. */
import budgetBarePods from "./budget-bare-pods.sh" with { type: "text" };
import budgetJobAndPending from "./budget-job-and-pending.sh" with { type: "text" };
import budgetOverlap from "./budget-overlap.sh" with { type: "text" };
import budgetPercentages from "./budget-percentages.sh" with { type: "text" };
import budgetUnhealthyPod from "./budget-unhealthy-pod.sh" with { type: "text" };
import cronjobCatchUp from "./cronjob-catch-up.sh" with { type: "text" };
import cronjobFires from "./cronjob-fires.sh" with { type: "text" };
import customResources from "./custom-resources.sh" with { type: "text" };
import daemonsetFullNode from "./daemonset-full-node.sh" with { type: "text" };
import daemonsetSurge from "./daemonset-surge.sh" with { type: "text" };
import daemonsetUpdate from "./daemonset-update.sh" with { type: "text" };
import devicesLife from "./devices-life.sh" with { type: "text" };
import devicesRefusals from "./devices-refusals.sh" with { type: "text" };
import drainFlags from "./drain-flags.sh" with { type: "text" };
import drainNoRoom from "./drain-no-room.sh" with { type: "text" };
import drainOneAtATime from "./drain-one-at-a-time.sh" with { type: "text" };
import drainRefusals from "./drain-refusals.sh" with { type: "text" };
import drainTolerantReturns from "./drain-tolerant-returns.sh" with { type: "text" };
import generators from "./generators.sh" with { type: "text" };
import jobEndings from "./job-endings.sh" with { type: "text" };
import jobIndexedDeadline from "./job-indexed-deadline.sh" with { type: "text" };
import jobParallelism from "./job-parallelism.sh" with { type: "text" };
import noExecuteLifted from "./no-execute-lifted.sh" with { type: "text" };
import noExecuteSeconds from "./no-execute-seconds.sh" with { type: "text" };
import nodeDeletedOrphans from "./node-deleted-orphans.sh" with { type: "text" };
import nodeTooManyLost from "./node-too-many-lost.sh" with { type: "text" };
import nodeUnreachable from "./node-unreachable.sh" with { type: "text" };
import policyDenials from "./policy-denials.sh" with { type: "text" };
import preemptAffinityToVictim from "./preempt-affinity-to-victim.sh" with { type: "text" };
import preemptBudget from "./preempt-budget.sh" with { type: "text" };
import preemptCascade from "./preempt-cascade.sh" with { type: "text" };
import preemptFewerOnATie from "./preempt-fewer-on-a-tie.sh" with { type: "text" };
import preemptFewestVictims from "./preempt-fewest-victims.sh" with { type: "text" };
import preemptLowestNode from "./preempt-lowest-node.sh" with { type: "text" };
import preemptNever from "./preempt-never.sh" with { type: "text" };
import preemptNominated from "./preempt-nominated.sh" with { type: "text" };
import preemptNotForQuota from "./preempt-not-for-quota.sh" with { type: "text" };
import priorityDefault from "./priority-default.sh" with { type: "text" };
import resizeRefusals from "./resize-refusals.sh" with { type: "text" };
import rolloutAntiAffinity from "./rollout-anti-affinity.sh" with { type: "text" };
import rolloutBounds from "./rollout-bounds.sh" with { type: "text" };
import rolloutFullNode from "./rollout-full-node.sh" with { type: "text" };
import rolloutHostPort from "./rollout-host-port.sh" with { type: "text" };
import rolloutNoRollback from "./rollout-no-rollback.sh" with { type: "text" };
import rolloutPause from "./rollout-pause.sh" with { type: "text" };
import rolloutProportional from "./rollout-proportional.sh" with { type: "text" };
import rolloutQuotaNoSurge from "./rollout-quota-no-surge.sh" with { type: "text" };
import rolloutQuota from "./rollout-quota.sh" with { type: "text" };
import rolloutRecreate from "./rollout-recreate.sh" with { type: "text" };
import rolloutRollover from "./rollout-rollover.sh" with { type: "text" };
import rolloutSingleWriter from "./rollout-single-writer.sh" with { type: "text" };
import rolloutUndo from "./rollout-undo.sh" with { type: "text" };
import scaleDownAdopted from "./scale-down-adopted.sh" with { type: "text" };
import scaleDownOrder from "./scale-down-order.sh" with { type: "text" };
import statefulsetClaims from "./statefulset-claims.sh" with { type: "text" };
import statefulsetOrdered from "./statefulset-ordered.sh" with { type: "text" };
import statefulsetParallel from "./statefulset-parallel.sh" with { type: "text" };
import statefulsetPartition from "./statefulset-partition.sh" with { type: "text" };
import statefulsetRetention from "./statefulset-retention.sh" with { type: "text" };
import volumeDefaultClass from "./volume-default-class.sh" with { type: "text" };
import volumeFirstConsumer from "./volume-first-consumer.sh" with { type: "text" };
import volumeImmediate from "./volume-immediate.sh" with { type: "text" };
import waitForms from "./wait-forms.sh" with { type: "text" };

export const STORIES: ReadonlyMap<string, string> = new Map([
  ["budget-bare-pods", budgetBarePods],
  ["budget-job-and-pending", budgetJobAndPending],
  ["budget-overlap", budgetOverlap],
  ["budget-percentages", budgetPercentages],
  ["budget-unhealthy-pod", budgetUnhealthyPod],
  ["cronjob-catch-up", cronjobCatchUp],
  ["cronjob-fires", cronjobFires],
  ["custom-resources", customResources],
  ["daemonset-full-node", daemonsetFullNode],
  ["daemonset-surge", daemonsetSurge],
  ["daemonset-update", daemonsetUpdate],
  ["devices-life", devicesLife],
  ["devices-refusals", devicesRefusals],
  ["drain-flags", drainFlags],
  ["drain-no-room", drainNoRoom],
  ["drain-one-at-a-time", drainOneAtATime],
  ["drain-refusals", drainRefusals],
  ["drain-tolerant-returns", drainTolerantReturns],
  ["generators", generators],
  ["job-endings", jobEndings],
  ["job-indexed-deadline", jobIndexedDeadline],
  ["job-parallelism", jobParallelism],
  ["no-execute-lifted", noExecuteLifted],
  ["no-execute-seconds", noExecuteSeconds],
  ["node-deleted-orphans", nodeDeletedOrphans],
  ["node-too-many-lost", nodeTooManyLost],
  ["node-unreachable", nodeUnreachable],
  ["policy-denials", policyDenials],
  ["preempt-affinity-to-victim", preemptAffinityToVictim],
  ["preempt-budget", preemptBudget],
  ["preempt-cascade", preemptCascade],
  ["preempt-fewer-on-a-tie", preemptFewerOnATie],
  ["preempt-fewest-victims", preemptFewestVictims],
  ["preempt-lowest-node", preemptLowestNode],
  ["preempt-never", preemptNever],
  ["preempt-nominated", preemptNominated],
  ["preempt-not-for-quota", preemptNotForQuota],
  ["priority-default", priorityDefault],
  ["resize-refusals", resizeRefusals],
  ["rollout-anti-affinity", rolloutAntiAffinity],
  ["rollout-bounds", rolloutBounds],
  ["rollout-full-node", rolloutFullNode],
  ["rollout-host-port", rolloutHostPort],
  ["rollout-no-rollback", rolloutNoRollback],
  ["rollout-pause", rolloutPause],
  ["rollout-proportional", rolloutProportional],
  ["rollout-quota-no-surge", rolloutQuotaNoSurge],
  ["rollout-quota", rolloutQuota],
  ["rollout-recreate", rolloutRecreate],
  ["rollout-rollover", rolloutRollover],
  ["rollout-single-writer", rolloutSingleWriter],
  ["rollout-undo", rolloutUndo],
  ["scale-down-adopted", scaleDownAdopted],
  ["scale-down-order", scaleDownOrder],
  ["statefulset-claims", statefulsetClaims],
  ["statefulset-ordered", statefulsetOrdered],
  ["statefulset-parallel", statefulsetParallel],
  ["statefulset-partition", statefulsetPartition],
  ["statefulset-retention", statefulsetRetention],
  ["volume-default-class", volumeDefaultClass],
  ["volume-first-consumer", volumeFirstConsumer],
  ["volume-immediate", volumeImmediate],
  ["wait-forms", waitForms],
]);
