/** One reader's session, as the worker holds it. */
import { clusterMap } from "../advice/cluster_map.ts";
import { hpaChart } from "../advice/hpa_chart.ts";
import { takeIn } from "../advice/intake/intake.ts";
import { InputError, PodlabError } from "../base/errors.ts";
import { withCommas } from "../base/text.ts";
import { escaping, type Io } from "../kubectl/framework/command.ts";
import { readPaths } from "../kubectl/framework/files.ts";
import { formatAge } from "../kubectl/print/age.ts";
import { enterBlock, type LessonRun, sessionOf, startLesson } from "../lesson/steps.ts";
import { complete } from "../shell/complete.ts";
import { createSession, runScript } from "../shell/session.ts";
import { mapSvg } from "../view/pictures/map_svg.ts";
import { headline } from "../view/pictures/map_words.ts";
import { plotSvg } from "../view/pictures/plot_svg.ts";
import { EPOCH, type World } from "../world/world.ts";
import { type Action, type Engine, type Outcome, PLAYGROUND_FILE, type View } from "./protocol.ts";

const MOST_CURVES = 3;
/** Laying out more than this would freeze the page. */
const MOST_CHARACTERS = 100_000;

export function createEngine(): Engine {
  const run = startLesson({ file: "lesson", text: "", title: "", blocks: [] }, createSession);
  // There is one buffer, since a watch in the background prints during later commands.
  let printed = "";
  const write = (text: string): void => void (printed += printed.length > MOST_CHARACTERS ? "" : text);
  let clears: true | undefined;
  const io = escaping({ out: write, err: write, clear: () => [printed, clears] = ["", true] });
  const act = (action: Action): Outcome => {
    [printed, clears] = ["", undefined];
    const code = attempt(run, action, io);
    return { output: shortened(printed), code, ...clears && { clears } };
  };
  return {
    ready(): void {},
    act,
    view: (columns) => viewOf(sessionOf(run).world, columns),
    why(pod: string): string {
      const [namespace, name] = pod.split("/").map(quoted);
      return act({ type: "command", text: `podlab why pod/${name} -n ${namespace}` }).output;
    },
    complete: (line) => complete(sessionOf(run), line),
  };
}

function attempt(run: LessonRun, action: Action, io: Io): number {
  try {
    if (action.type === "command") return runScript(sessionOf(run), `${action.text}\n`, io);
    if (action.type === "check") return checkAndOpen(run, action, io);
    enterBlock(run, { ...action, line: 1, markdown: "", folded: false });
    return 0;
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    io.err(`error: ${error.message}\n`);
    return 2;
  }
}

/** A check's cluster is its own, and has its autoscalers off. The reader gets another, where time matters. */
function checkAndOpen(
  run: LessonRun,
  { manifests, nodes, zones }: Action & { type: "check" },
  io: Io,
): number {
  run.files.write(PLAYGROUND_FILE, manifests);
  const flags = Object.entries({ nodes, zones }).filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${quoted(String(value))}`);
  const code = runScript(sessionOf(run), `podlab check ${PLAYGROUND_FILE} ${flags.join(" ")}\n`, io);
  try {
    const { world } = takeIn(readPaths(run.files, [PLAYGROUND_FILE], {}, false), {
      nodes,
      zones,
      isLive: true,
    });
    run.session = run.open(world, run.files);
  } catch (error) {
    // A check that failed has already said what is wrong with the nodes.
    if (code === 0 || !(error instanceof InputError)) throw error;
  }
  return code;
}

function viewOf(world: World, columns: number): View {
  const map = clusterMap(world);
  return {
    age: formatAge(world.now - EPOCH),
    summary: headline(map),
    map: mapSvg(map, { columns }),
    curves: world.store.list("HorizontalPodAutoscaler").slice(0, MOST_CURVES)
      .map((hpa) => hpaChart(world, hpa)).filter(({ panels }) => panels.length > 0).map((chart) =>
        plotSvg(chart, columns > 1 ? "wide" : "narrow")
      ),
  };
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

function shortened(output: string): string {
  if (output.length <= MOST_CHARACTERS) return output;
  const notice = `(Cut after ${withCommas(MOST_CHARACTERS)} characters. Pipe it into grep, head or tail.)`;
  return `${output.slice(0, MOST_CHARACTERS)}\n${notice}\n`;
}
