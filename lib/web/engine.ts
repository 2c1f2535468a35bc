/** One reader's session, as the worker holds it. */
import { withGoal } from "../../lessons/challenges/index.ts";
import { clusterMap } from "../advice/cluster_map.ts";
import { hpaChart } from "../advice/hpa_chart.ts";
import { takeIn } from "../advice/intake/intake.ts";
import { inquire } from "../advice/what_if/inquire.ts";
import { PodlabError } from "../base/errors.ts";
import { escapeControls, withCommas } from "../base/text.ts";
import type { Io } from "../kubectl/framework/command.ts";
import { asProject, readPaths } from "../kubectl/framework/files.ts";
import { formatAge } from "../kubectl/print/age.ts";
import { beginChallenge, type Goal } from "../lesson/challenge.ts";
import { enterBlock, type LessonRun, sessionOf, startLesson } from "../lesson/steps.ts";
import { complete } from "../shell/complete.ts";
import { EXIT_CODES, loaderOf } from "../shell/podlab/check_input.ts";
import type { Judgement } from "../shell/programs.ts";
import { createSession, runScript } from "../shell/session.ts";
import { mapSvg } from "../view/pictures/map_svg.ts";
import { headline } from "../view/pictures/map_words.ts";
import { plotSvg } from "../view/pictures/plot_svg.ts";
import { renderReport } from "../view/report.ts";
import { EPOCH, type World } from "../world/world.ts";
import { findingsIn, findingsOf } from "./line_findings.ts";
import {
  type Action,
  type Check,
  type Engine,
  type Outcome,
  PLAYGROUND_FILE,
  type View,
} from "./protocol.ts";

const MOST_CURVES = 3;
/** Laying out more than this would freeze the page. */
const MOST_CHARACTERS = 100_000;

/** `progress` is told of the steps that the model takes. */
export function createEngine(progress: (steps: number) => void = () => {}): Engine {
  const start = (): LessonRun =>
    startLesson({ file: "lesson", text: "", title: "", blocks: [] }, (world, files) => {
      world.hooks.progress = progress;
      return createSession(world, files);
    });
  let run = start();
  // There is one buffer, since a watch in the background prints during later commands.
  let printed = "";
  const write = (text: string): void =>
    void (printed += printed.length > MOST_CHARACTERS ? "" : escapeControls(text));
  let clears: true | undefined;
  const io: Io = { out: write, err: write, clear: () => [printed, clears] = ["", true], progress };
  const goals = new Map<string, Goal | undefined>();
  let judgement: Judgement | undefined;

  /** Listens in on `podlab solved`, so that the page's verdict is that command's. */
  function begin(goal: Goal | undefined): Result {
    const session = sessionOf(run);
    if (!goal) return { code: 0 };
    beginChallenge(session, goal);
    const { judge } = session.challenge!;
    session.challenge!.judge = (present) => judgement = judge(present);
    return { code: 0 };
  }

  function act(action: Action): Outcome {
    const result = action.type === "challenge" ? begin(goals.get(action.lesson)) : attempt(run, action, io);
    const findings = action.type === "command" ? findingsIn(printed) : [];
    const { hints = [], hintsShown } = run.session?.challenge ?? {};
    const outcome = {
      output: shortened(printed),
      ...clears && { clears },
      ...findings.length > 0 && { findings },
      ...judgement && { judgement: { ...judgement, hints: hints.slice(0, hintsShown) } },
      ...result,
    };
    [printed, clears, judgement] = ["", undefined, undefined];
    return outcome;
  }

  return {
    restart: () => void (run = start()),
    async loadGoal(file: string): Promise<void> {
      goals.set(file, (await withGoal({ ...run.lesson, file })).goal);
    },
    act,
    view: (columns) => viewOf(sessionOf(run).world, columns),
    why(pod: string): string {
      const [namespace, name] = pod.split("/").map(quoted);
      return aside(run, `podlab why pod/${name} -n ${namespace}`).output;
    },
    complete: (line) => complete(sessionOf(run), line),
  };
}

type Result = Partial<Outcome> & Pick<Outcome, "code">;

function attempt(run: LessonRun, action: Exclude<Action, { type: "challenge" }>, io: Io): Result {
  try {
    switch (action.type) {
      case "command":
        return { code: runScript(sessionOf(run), `${action.text}\n`, io) };
      case "check":
        return checkAndOpen(run, action, io);
      case "picture":
        return drawBothWidths(run, action.command);
      default:
        enterBlock(run, { ...action, line: 1, markdown: "", folded: false });
        return { code: 0 };
    }
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    io.err(`error: ${error.message}\n`);
    return { code: 2 };
  }
}

function drawBothWidths(run: LessonRun, command: string): Outcome {
  const narrowing = command.startsWith("podlab map") ? "--columns 1" : "--narrow";
  return { ...aside(run, `${command} -o svg`), narrow: aside(run, `${command} -o svg ${narrowing}`).output };
}

/** Runs a command that only looks, in a session of its own, so that the reader's `$?` stays as it was. */
function aside(run: LessonRun, command: string): Outcome {
  let output = "";
  const write = (text: string): void => void (output += text);
  const session = createSession(sessionOf(run).world, run.files);
  const code = runScript(session, `${command}\n`, { out: write, err: write });
  return { output, code };
}

/** A check's cluster is its own, and has its autoscalers off. The reader gets another, where time matters. */
function checkAndOpen(run: LessonRun, { manifests, nodes, zones }: Check, io: Io): Result {
  run.files.write(PLAYGROUND_FILE, manifests);
  const read = () => readPaths(run.files, [PLAYGROUND_FILE], {}, true, asProject);
  const options = { nodes, zones, progress: io.progress };
  const inquiry = inquire(loaderOf(read(), PLAYGROUND_FILE, options), []);
  io.out(renderReport(inquiry));
  run.session = run.open(takeIn(read(), { ...options, isLive: true }).world, run.files);
  return { code: EXIT_CODES[inquiry.verdict], findings: findingsOf(inquiry.report) };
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
