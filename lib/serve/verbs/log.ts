/** The log subresource, for what the commands that Podlab knows have printed. */
import { type FieldError, invalid } from "../../api/errors.ts";
import { allContainers, containerStatusOf } from "../../api/pods.ts";
import type { ContainerLog } from "../../api/request.ts";
import type { Pod } from "../../api/types.ts";
import { getObject } from "../../apiserver/reading.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { linesOf } from "../../base/text.ts";
import { timestamp } from "../../base/time.ts";
import { readLog } from "../../client/logs.ts";
import { connect } from "../../cluster/connect.ts";
import { logOf } from "../../cluster/containers.ts";
import { currentVersion } from "../../world/world.ts";
import { type Call, flag } from "../http/exchange.ts";
import { badRequest } from "../http/status.ts";
import { integerIn } from "./options.ts";

interface LogQuery {
  tailLines: number;
  limitBytes: number;
  /** On the virtual clock. */
  since: number;
  timestamps: boolean;
}

/** Printing a line is no write to an object, so no watcher hears of it. */
const POLL_MS = 100;
const TEXT = { headers: { "Content-Type": "text/plain" } };

export function serveLog(call: Call): Response {
  const { world, route, query } = call;
  const asked = logQuery(call);
  const pod = getObject(world, "Pod", route.namespace, route.name!);
  const container = containerIn(pod, query.get("container"));
  if (!pod.spec.nodeName) return new Response(null, { status: 204 });
  const isPrevious = flag(query, "previous");
  const log = readLog(connect(world), pod, container, isPrevious);
  if (!log.isWhole) call.warn(`${container} may print more than this, since Podlab runs no image`);
  const first = shown(log, 0, asked).slice(0, asked.limitBytes);
  const follows = flag(query, "follow") && !isPrevious && containerStatusOf(pod, container)?.state?.running;
  return new Response(follows ? followed(call, pod, container, log, first, asked) : first, TEXT);
}

function logQuery({ world, query, route }: Call): LogQuery {
  const faults: FieldError[] = [];
  const atLeast = (least: number, path: string): number => {
    const value = integerIn(query, path) ?? Infinity;
    const bound = least === 0 ? "greater than or equal to 0" : "greater than 0";
    if (value < least) faults.push({ path, message: `Invalid value: ${value}: must be ${bound}` });
    return value;
  };
  const [tailLines, limitBytes, age] = [
    atLeast(0, "tailLines"),
    atLeast(1, "limitBytes"),
    atLeast(1, "sinceSeconds"),
  ];
  if (faults.length > 0) throw invalid({ kind: "PodLogOptions", plural: "", group: "" }, route.name!, faults);
  const sinceTime = query.get("sinceTime");
  const since = sinceTime ? Date.parse(sinceTime) / 1000 : world.now - age;
  if (Number.isNaN(since)) {
    throw badRequest(`sinceTime is not an RFC 3339 time: ${JSON.stringify(sinceTime)}`);
  }
  return { tailLines, limitBytes, since, timestamps: flag(query, "timestamps") };
}

function containerIn({ metadata, spec }: Pod, asked: string | null): string {
  const names = allContainers(spec).map(({ name }) => name);
  if (!asked && spec.containers.length > 1) {
    throw badRequest(
      `a container name must be specified for pod ${metadata.name}, choose one of: [${names.join(" ")}]`,
    );
  }
  if (asked && !names.includes(asked)) {
    throw badRequest(`container ${asked} is not valid for pod ${metadata.name}`);
  }
  return asked || spec.containers[0].name;
}

const lengthOf = ({ text, dropped = 0 }: ContainerLog): number => dropped + text.length;

/** What follows the first `from` characters that the container printed. */
function shown(
  { text, times = [], dropped = 0 }: ContainerLog,
  from: number,
  asked: LogQuery,
): Uint8Array<ArrayBuffer> {
  const start = Math.max(0, from - dropped);
  const lines = linesOf(text.slice(start));
  const goesOn = start > 0 && text[start - 1] !== "\n";
  const kept = lines.flatMap((line, i) => {
    const time = times.at(i - lines.length) ?? 0;
    if (lines.length - i > asked.tailLines || time < asked.since) return [];
    const isStamped = asked.timestamps && !(goesOn && i === 0);
    return isStamped ? `${timestamp(time).replace("Z", ".000000000Z")} ${line}` : line;
  });
  return new TextEncoder().encode(kept.join(""));
}

/** Ends when this run of the container does. Nothing is read ahead of the client. */
function followed(
  { world, request }: Call,
  pod: Pod,
  container: string,
  log: ContainerLog,
  first: Uint8Array,
  asked: LogQuery,
): ReadableStream<Uint8Array> {
  const run = containerStatusOf(pod, container)!.restartCount;
  let [sent, room, isOver] = [lengthOf(log), asked.limitBytes - first.length, false];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function news(): Uint8Array {
    const live = currentVersion(world, pod) as Pod | undefined;
    const status = live?.metadata.uid === pod.metadata.uid ? containerStatusOf(live!, container) : undefined;
    const restarts = status ? status.restartCount - run : Infinity;
    isOver = restarts !== 0 || !status?.state?.running;
    const latest = restarts <= 1 && orFault(() => logOf(world, live!, container, restarts === 1));
    if (!latest || latest instanceof InputError) return (isOver = true, new Uint8Array());
    const bytes = shown(latest, sent, { ...asked, tailLines: Infinity }).slice(0, room);
    sent = lengthOf(latest);
    room -= bytes.length;
    return bytes;
  }

  return new ReadableStream({
    start: (controller) => void (first.length > 0 && controller.enqueue(first)),
    async pull(controller): Promise<void> {
      while (!isOver && room > 0 && !request.signal.aborted) {
        const bytes = news();
        if (bytes.length > 0) return controller.enqueue(bytes);
        if (!isOver) await new Promise((resolve) => timer = setTimeout(resolve, POLL_MS));
      }
      controller.close();
    },
    cancel: () => clearTimeout(timer),
  }, { highWaterMark: 0 });
}
