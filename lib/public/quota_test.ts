import { ApiError } from "../api/errors.ts";
import { InputError } from "../base/errors.ts";
import { deepFreeze } from "../base/records.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import { applyLimitRanges, checkQuota, quotaUsage } from "./quota.ts";

const pod = (resources = {}, metadata = {}) =>
  deepFreeze({ metadata, spec: { containers: [{ name: "app", image: "app", resources }] } });
const range = (item: object, metadata = {}) => ({
  metadata,
  spec: { limits: [{ type: "Container", ...item }] },
});

Deno.test("a violation names its container, and its ratio is rounded as Go rounds", () => {
  const resources = { requests: { memory: "128Mi" }, limits: { memory: "513Mi" } };
  assertEquals(
    applyLimitRanges(pod(resources), [range({ maxLimitRequestRatio: { memory: 4 } })]).violations,
    [{
      limitRange: "unnamed",
      type: "Container",
      container: "app",
      resource: "memory",
      bound: "maxLimitRequestRatio",
      message: "memory max limit to request ratio per Container is 4, but provided ratio is 4.007812",
    }],
  );
});

Deno.test("a default that makes a pod invalid is a refusal, and bad input is an error", () => {
  const ranges = [range({ default: { cpu: "200m" } })];
  const { message, violations } = applyLimitRanges(pod({ requests: { cpu: "300m" } }), ranges);
  assertEquals([message?.endsWith("less than or equal to cpu limit of 200m"), violations], [true, []]);
  assertThrows(() => applyLimitRanges(pod({ requests: { cpu: -1 } }), ranges), ApiError, "is invalid");
  assertThrows(() => applyLimitRanges({ kind: "Secret" }, ranges), InputError, "but got a Secret");
});

Deno.test("a policy of another namespace has no say", () => {
  const [here, there] = [{ namespace: "here" }, { namespace: "there" }];
  const large = pod({ limits: { cpu: 2 } }, here);
  const quota = { metadata: there, spec: { hard: { pods: 0 } } };
  assertEquals(applyLimitRanges(large, [range({ max: { cpu: 1 } }, there)]).message, null);
  assertEquals(checkQuota(large, quota), null);
  assertEquals(quotaUsage(quota, [large, pod(), pod({}, there)]), { pods: "2" });
});

Deno.test("checkQuota reads the quota's status, and gives its reasons as data", () => {
  const quota = { spec: { hard: { cpu: 1 } }, status: { used: { cpu: "900m" } } };
  assertEquals(checkQuota(pod(), quota)?.unspecified, [{ resource: "cpu", containers: ["app"] }]);
  assertEquals(checkQuota(pod({ requests: { cpu: "100m" } }), quota), null);
  assertEquals(checkQuota(pod({ requests: { cpu: "101m" } }), quota)?.exceeded, [
    { resource: "cpu", requested: "101m", used: "900m", limited: "1" },
  ]);
});
