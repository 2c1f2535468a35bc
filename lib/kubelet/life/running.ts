/** Runs the processes of a container: its own, those of `exec`, and those of its probes and hooks. */
import type { ContainerLog } from "../../api/request.ts";
import type { Container } from "../../api/types.ts";
import { linesOf } from "../../base/text.ts";
import type { Box } from "../processes/box.ts";
import { newProcess, type Process, resume, runThrough, wakeTime } from "../processes/process.ts";
import { readFile, roomFor, writeFile } from "./files.ts";
import { environmentOf } from "./references.ts";
import { changeLife, lifeOf, type PodSync } from "./sync.ts";

const LONGEST_LOG = 65_536;
const MOST_PROCESSES = 1000;

/** 128, plus 15 for SIGTERM. */
export const TERMINATED = 143;

function boxOf(sync: PodSync, container: Container, isByHand = false): Box {
  const { now, machine, objects } = sync.around;
  return {
    now,
    machine: machine(),
    variable: (name) =>
      (lifeOf(sync, container).environment ?? environmentOf(sync.pod, container, objects)).get(name),
    read: (path) => readFile(sync, container, path, isByHand),
    write: (path, file) => writeFile(sync, container, path, file, isByHand),
    room: (path) => roomFor(sync, container, path),
    changes: () => sync.runtime.fileChanges,
    kill(matches): boolean | undefined {
      const before = lifeOf(sync, container).processes;
      const processes = before.map((process, index): Process => {
        const { state, todo } = process;
        const name = state.type === "busy" ? state.name : state.type === "looping" ? "sh" : "";
        // PID 1 ignores signals from inside its container.
        const isFirst = index === 0 && (todo.length === 0 || state.type === "looping");
        if (!name || isFirst || !matches(name)) return process;
        return {
          ...process,
          state: { type: "ready" },
          code: TERMINATED,
          todo: state.type === "busy" ? todo : [],
        };
      });
      changeLife(sync, container, { processes });
      if (processes.some((process, index) => process !== before[index])) return true;
      const { hostPID, shareProcessNamespace } = sync.pod.spec;
      const seesOthers = hostPID || shareProcessNamespace ||
        before.some(({ state }) => state.type === "unknown");
      return seesOthers && !isByHand ? undefined : false;
    },
  };
}

/** The process that can go on soonest, and when. */
export function nextProcess(sync: PodSync, container: Container): { index: number; at: number } {
  const { processes } = lifeOf(sync, container);
  const isAlone = processes.every((each) => each.state.type === "waiting" || each.isExec);
  const times = processes.map((process) => wakeTime(process, sync.runtime.fileChanges, isAlone));
  const at = Math.min(...times);
  return { index: times.indexOf(at), at };
}

/** What `exec` started prints to its caller, and not to the log. Gives the process as it is afterwards. */
export function runProcess(
  sync: PodSync,
  container: Container,
  index: number,
  output = { out: "", err: "" },
): Process {
  const spawned: Process[] = [];
  let printed = "";
  const before = lifeOf(sync, container).processes[index];
  const process = resume(before, boxOf(sync, container, before.isByHand), {
    print(text, stream): void {
      output[stream] += text;
      printed += text;
    },
    spawn: (child) => void spawned.push(child),
  });
  const { state, isExec } = process;
  const { processes, log } = lifeOf(sync, container);
  const isLost = state.type === "unknown" || (state.type === "looping" && printed !== "") ||
    (state.type === "busy" && /^(stress|yes)/.test(state.name));
  const text = log.text + printed;
  changeLife(sync, container, {
    processes: [...processes.with(index, process), ...spawned]
      .filter((each, at) => at === 0 || each.state.type !== "ended").slice(0, MOST_PROCESSES),
    ...!isExec &&
      {
        log: {
          ...log,
          ...printed !== "" && extended(log, text, sync.around.now),
          isWhole: log.isWhole && !isLost && text.length <= LONGEST_LOG,
        },
      },
  });
  if (state.type === "unknown" && !sync.runtime.opaque.includes(container.name)) {
    // It may make the file that a loop waits for.
    const { opaque, fileChanges } = sync.runtime;
    sync.runtime = { ...sync.runtime, opaque: [...opaque, container.name], fileChanges: fileChanges + 1 };
  }
  return process;
}

/** Starts a command beside the container's own, and runs it until it has to wait. */
export function execute(
  sync: PodSync,
  container: Container,
  command: string[],
  isByHand = true,
): Process & { out: string; err: string; spawned: Process[] } {
  const { processes } = lifeOf(sync, container);
  changeLife(sync, container, {
    processes: [...processes, { ...newProcess(command, container.workingDir), isExec: true, isByHand }],
  });
  const output = { out: "", err: "" };
  const process = runProcess(sync, container, processes.length, output);
  for (let next; (next = nextProcess(sync, container)).at === -Infinity && next.index >= processes.length;) {
    if (runProcess(sync, container, next.index, output).state.type === "looping") break;
  }
  const spawned = lifeOf(sync, container).processes.slice(processes.length).filter((each) =>
    each !== process
  );
  return { ...process, ...output, spawned };
}

/** The result of a command that ends at once, tried on a copy. Undefined for any other. */
export function tryCommand(
  sync: PodSync,
  container: Container,
  command: string[],
): { code: number; output: string } | undefined {
  let output = "";
  const effects = { print: (text: string): void => void (output += text), spawn(): void {} };
  const { state, code } = resume(
    newProcess(command, container.workingDir),
    boxOf({ ...sync }, container),
    effects,
  );
  return state.type === "ended" ? { code, output } : undefined;
}

/** Gives how long the container's preStop hook runs, if it is left to. */
export function runPreStop(sync: PodSync, container: Container): { seconds: number; hasFailed?: boolean } {
  const { sleep, exec } = container.lifecycle?.preStop ?? {};
  return exec?.command ? runThrough(exec.command, boxOf(sync, container)) : { seconds: sleep?.seconds ?? 0 };
}

/** `text` is the log's own, and what has been printed since. */
function extended(log: ContainerLog, text: string, now: number): Omit<ContainerLog, "isWhole"> {
  const kept = text.slice(-LONGEST_LOG);
  const begun = linesOf(text).length - linesOf(log.text).length;
  const times = [...log.times ?? [], ...Array<number>(begun).fill(now)].slice(-linesOf(kept).length);
  return { text: kept, times, dropped: (log.dropped ?? 0) + text.length - kept.length };
}
