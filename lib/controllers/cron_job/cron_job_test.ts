import { timeOf, timestamp } from "../../base/time.ts";
import { assertEquals } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";
import { missedTimes, timetable } from "./times.ts";

function times(schedule: string, from: string, zone?: string): string[] {
  const next = timetable(schedule, zone);
  const first = next(timeOf(`${from}Z`));
  return [first, next(first)].map((time) => timestamp(time).slice(5, 16));
}

Deno.test("a schedule is read as Kubernetes reads it", () => {
  const from = "2025-01-01T00:00:00";
  assertEquals(times("@weekly", from), ["01-05T00:00", "01-12T00:00"]);
  assertEquals(times("@every 1h30m", from), ["01-01T01:30", "01-01T03:00"]);
  assertEquals(times("50/5 * * * ?", from), ["01-01T00:50", "01-01T00:55"]);
  assertEquals(times("0 0 2 * FRI", from), ["01-02T00:00", "01-03T00:00"]);
  assertEquals(times("0 0 */1 * fri", from), ["01-03T00:00", "01-10T00:00"]);
  assertEquals(times("0 0 */7 * fri", from), ["01-03T00:00", "01-08T00:00"]);
  assertEquals(timetable("0 0 30 2 *")(0), Infinity);
});

Deno.test("a change of clocks skips a time, or repeats it", () => {
  const zone = "America/New_York";
  assertEquals(times("30 2 * * *", "2025-03-08T00:00:00", zone), ["03-08T07:30", "03-10T06:30"]);
  assertEquals(times("30 1 * * *", "2025-11-02T00:00:00", zone), ["11-02T05:30", "11-02T06:30"]);
});

Deno.test("the latest of many missed times is found, unless the schedule is too uneven", () => {
  const latest = (schedule: string): string | undefined => {
    const time = missedTimes(timetable(schedule), 7, timeOf("2025-01-05T12:00:30Z")).latest;
    return time === undefined ? time : timestamp(time);
  };
  assertEquals(["* * * * *", "0 9,21 * * *", "@every 1h", "0,5 9 * * *"].map(latest), [
    "2025-01-05T12:00:00Z",
    "2025-01-05T09:00:00Z",
    "2025-01-05T12:00:07Z",
    undefined,
  ]);
});

Deno.test("a CronJob names each Job after its minute, and keeps the last three", () => {
  testShell().check(`
    $ kubectl create cronjob tick --image=busybox --schedule='*/10 * * * *' -- sleep 5
    cronjob.batch/tick created
    $ sleep 3610; kubectl get jobs -o name
    job.batch/tick-28928200
    job.batch/tick-28928210
    job.batch/tick-28928220
    $ kubectl get cronjob tick -o jsonpath='{.status}'
    {"lastScheduleTime":"2025-01-01T01:00:00Z","lastSuccessfulTime":"2025-01-01T01:00:05Z"}`);
});
