/** One reader's session, as the worker holds it. */
import { clusterMap } from "../advice/cluster_map.ts";
import { hpaChart } from "../advice/hpa_chart.ts";
import type { IntakeOptions } from "../advice/intake/intake.ts";
import { InputError, PodlabError } from "../base/errors.ts";
import { withCommas } from "../base/text.ts";
import { escaping, type Files, type Io } from "../kubectl/framework/command.ts";
import { formatAge } from "../kubectl/print/age.ts";
import { enterBlock, type LessonRun, sessionOf, startLesson } from "../lesson/steps.ts";
import { isComplete, runScript, sessionWith } from "../shell/interpreter.ts";
import type { Programs, Session } from "../shell/programs.ts";
import { mapSvg } from "../view/pictures/map_svg.ts";
import { headline } from "../view/pictures/map_words.ts";
import { plotSvg } from "../view/pictures/plot_svg.ts";
import { EPOCH, type World } from "../world/world.ts";
import { type Action, type Engine, type Outcome, PLAYGROUND_FILE, type View } from "./protocol.ts";

const MOST_CURVES = 3;
/** Laying out more than this would freeze the page. */
const MOST_CHARACTERS = 100_000;

/** The code that is fetched on first use. */
export interface LateCode {
  /** Adds to `programs` all that the script could call. */
  fetchCommandsFor(script: string, programs: Programs): Promise<void>;
  complete(session: Session, line: string): Promise<string[]>;
  /** A `podlab check` that takes only the playground's flags. */
  plainCheck(): Promise<Programs>;
  /** A cluster that holds the playground's manifests. */
  worldFrom(files: Files, options: IntakeOptions): Promise<World>;
}

export function createEngine(late: LateCode, programs: Programs): Engine {
  const lesson = { file: "lesson", text: "", title: "", blocks: [] };
  const run = startLesson(lesson, (world, files) => sessionWith(programs, world, files));
  // There is one buffer, since a watch in the background prints during later commands.
  let printed = "";
  const write = (text: string): void => void (printed += printed.length > MOST_CHARACTERS ? "" : text);
  const io = escaping({ out: write, err: write });
  const act = async (action: Action): Promise<Outcome> => {
    printed = "";
    const code = await attempt(late, run, action, io);
    return { output: shortened(printed), code };
  };
  return {
    act,
    view: (columns) => viewOf(sessionOf(run).world, columns),
    async why(pod: string): Promise<string> {
      const [namespace, name] = pod.split("/").map(quoted);
      return (await act({ type: "command", text: `podlab why pod/${name} -n ${namespace}` })).output;
    },
    complete: (line) => late.complete(sessionOf(run), line),
    isComplete,
  };
}

async function attempt(late: LateCode, run: LessonRun, action: Action, io: Io): Promise<number> {
  try {
    if (action.type === "command") {
      const script = `${action.text}\n`;
      await late.fetchCommandsFor(script, sessionOf(run).programs);
      return runScript(sessionOf(run), script, io);
    }
    if (action.type === "check") return await checkAndOpen(late, run, action, io);
    enterBlock(run, { ...action, line: 1, markdown: "", folded: false });
    return 0;
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    io.err(`error: ${error.message}\n`);
    return 2;
  }
}

/** A check's cluster is its own, and has its autoscalers off. The reader gets another, where time matters. */
async function checkAndOpen(
  late: LateCode,
  run: LessonRun,
  { manifests, nodes, zones }: Action & { type: "check" },
  io: Io,
): Promise<number> {
  run.files.write(PLAYGROUND_FILE, manifests);
  const flags = Object.entries({ nodes, zones }).filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${quoted(String(value))}`);
  const checker = sessionWith(await late.plainCheck(), sessionOf(run).world, run.files);
  const code = runScript(checker, `podlab check ${PLAYGROUND_FILE} ${flags.join(" ")}\n`, io);
  try {
    const world = await late.worldFrom(run.files, { nodes, zones, config: {} });
    world.hooks.foldsSteps = false;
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
