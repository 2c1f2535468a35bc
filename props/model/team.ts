/** What admission, the kubelet, CronJobs and volumes promise. The workloads are those of arbitraries/team.ts. */
import type { Change, Job, PersistentVolumeClaim, Pod } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import type { Store } from "../../lib/world/store.ts";
import { BANNED, ENFORCE } from "../arbitraries/team.ts";
import { appOf, bindingIn, imageOf, isLive, isServing, isUnruly, type Monitor } from "./play.ts";

export const admissionHolds: Monitor = {
  afterWrite({ store, seen }, write) {
    const { before, after: pod } = write as Change<Pod>;
    if (write.kind !== "Pod" || before || pod?.metadata.namespace !== "team") return;
    const level = store.get("Namespace", "", "team")!.metadata.labels?.[ENFORCE];
    seen("a pod passes Baseline", level === "baseline");
    const isPrivileged = pod.spec.containers[0].securityContext?.privileged;
    // None of the team's pods drops its capabilities, as Restricted asks.
    assert(
      level !== "restricted" && !(level === "baseline" && isPrivileged),
      `${level} let ${pod.metadata.name} in`,
    );
    assert(imageOf(pod) !== BANNED, `The policy let ${pod.metadata.name} in`);
  },
};

export const containersTellTheTruth: Monitor = {
  afterWrite({ seen }, write) {
    if (write.kind !== "Pod") return;
    const { before, after } = write as Change<Pod>;
    const [old, now] = [before, after].map((pod) => pod?.status?.containerStatuses?.[0]);
    if (!now) return;
    const { metadata: { name }, spec } = after!;
    assert(!now.ready || now.started && now.state?.running, `${name} is ready, and has not started`);
    const restarts = now.restartCount - (old?.restartCount ?? 0);
    seen("a container restarts", restarts > 0);
    assert(restarts >= 0, `${name} lost restarts from its count`);
    assert(restarts === 0 || spec.restartPolicy !== "Never", `${name} restarted against its policy`);
  },
};

const hasEnded = ({ status }: Job): boolean =>
  Boolean(status?.conditions?.some(({ type }) => type === "Complete" || type === "Failed"));

export function cronKeepsItsPolicy(): Monitor {
  let lastMinute = 0;
  return {
    afterWrite({ store, now, seen }, { kind, before, after }) {
      if (kind !== "Job" || before || after?.metadata.namespace !== "team") return;
      seen("a CronJob starts a Job");
      const { suspend, concurrencyPolicy } = store.get("CronJob", "team", "report")!.spec;
      const { name } = after.metadata;
      const minute = Number(name.split("-")[1]);
      assert(!suspend, `${name} started while its CronJob was suspended`);
      assert(minute > lastMinute, `${name} repeats a run`);
      assertEquals(minute, Math.floor(now / 120) * 2, `${name} is not the latest run that is due`);
      lastMinute = minute;
      const running = store.list("Job", "team").filter((job) =>
        !hasEnded(job) && !job.metadata.deletionTimestamp
      );
      assert(concurrencyPolicy === "Allow" || running.length === 1, `${name} overlaps another run`);
    },
  };
}

export const volumesHoldTheirPods: Monitor = {
  afterWrite({ store, seen }, write) {
    if (write.kind === "PersistentVolumeClaim") {
      const { before, after } = write as Change<PersistentVolumeClaim>;
      const volume = before?.spec?.volumeName;
      assert(!volume || after?.spec?.volumeName === volume, `${before?.metadata.name} lost its volume`);
    }
    const pod = write.after as Pod | undefined;
    if (write.kind !== "Pod" || !pod || appOf(pod) !== "store" || pod.status?.phase !== "Running") return;
    const { name } = pod.metadata;
    const claim = store.get("PersistentVolumeClaim", "team", `data-${name}`)!;
    const volume = store.get("PersistentVolume", "", claim.spec?.volumeName ?? "");
    assert(volume, `${name} runs without its volume`);
    assertEquals(volume.spec?.claimRef?.uid, claim.metadata.uid);
    const { labels } = store.get("Node", "", pod.spec.nodeName!)!.metadata;
    const terms = volume.spec?.nodeAffinity?.required?.nodeSelectorTerms;
    seen("a pod follows its volume", terms !== undefined);
    const isNear = terms?.some(({ matchExpressions = [] }) =>
      matchExpressions.every(({ key, values }) => values!.includes(labels![key]))
    );
    assert(isNear ?? true, `${name} is out of its volume's reach`);
  },
};

const millicores = (cpu: unknown = "0"): number =>
  parseInt(String(cpu)) * (String(cpu).endsWith("m") ? 1 : 1000);

export const nodesAreNotOverbooked: Monitor = {
  afterWrite({ store }, write) {
    const pod = bindingIn(write);
    if (!pod || isUnruly(pod)) return;
    const { cpu, pods } = store.get("Node", "", pod.spec.nodeName!)!.status!.allocatable!;
    const here = store.list("Pod").filter((each) => each.spec.nodeName === pod.spec.nodeName && isLive(each));
    const asked = sum(here, ({ spec }) => millicores(spec.containers[0].resources?.requests?.cpu));
    assert(
      here.length <= Number(pods) && asked <= millicores(cpu),
      `${pod.metadata.name} overbooks its node`,
    );
  },
};

export function assertTeamRecovered(store: Store): void {
  for (const [kind, app] of [["Deployment", "flaky"], ["StatefulSet", "store"]] as const) {
    const pods = store.list("Pod", "team").filter((pod) => appOf(pod) === app && isLive(pod));
    const wanted = store.get(kind, "team", app)!.spec.replicas!;
    assertEquals(pods.map(isServing), Array(wanted).fill(true), `${app} has not converged`);
  }
  assert(store.list("Job", "team").every(hasEnded), "A run of the CronJob has not ended");
}
