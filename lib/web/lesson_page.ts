/// <reference lib="dom" />
/** A lesson's page. Each `data-part` element shows the part with that number. */
import { hashText } from "../base/hash.ts";
import { openChallenge } from "./challenge_box.ts";
import type { Desk } from "./desk.ts";
import { find, findAll, onSubmitKey, setText } from "./dom.ts";
import { bindEditor } from "./fields.ts";
import { showOutput } from "./output.ts";
import { openPanel } from "./panel.ts";
import { picture } from "./pictures.ts";
import type { Outcome } from "./protocol.ts";
import { ranTo, reachedIn, withEdits } from "./work/lesson.ts";
import { predicted, type Work } from "./work/model.ts";

/** Here a wide picture would shrink until it could not be read. */
const PHONE = "(max-width: 30rem)";
const OWN_PICTURE = "Your cluster at this point. It differs from the one that the text describes.";

const numberOf = (part: HTMLElement): number => Number(part.dataset.part);
const endOf = (step: HTMLElement): number => numberOf(findAll("[data-part]", step).at(-1)!) + 1;

export function openLesson(desk: Desk): void {
  const { parts } = desk.opening;
  const steps = findAll(".step");
  /** The step that was last run, which the output of those before it must not push out of sight. */
  let anchor: HTMLElement | undefined;

  function isUnanswered(step: HTMLElement | undefined, { predictions }: Work): boolean {
    const question = step?.dataset.question;
    return question !== undefined && !(question in predictions);
  }

  function runStep(step: HTMLElement): void {
    const end = endOf(step);
    anchor = step;
    desk.change(
      (work) => ranTo(work, parts, end),
      end <= reachedIn(desk.work().log)
        ? "The lesson ran again from its start, without the commands that you typed. They are kept."
        : "This step starts a new cluster. The one that you typed in is kept.",
    );
  }

  function answer(step: HTMLElement, text: string): void {
    desk.change((work) => predicted(work, step.dataset.question!, text));
    find(".run", step).focus();
    // Catching up may have run it already, with its output held back.
    if (!desk.work().log.some(({ part }) => part === endOf(step) - 1)) runStep(step);
  }

  function askToRun(step: HTMLElement): void {
    if (!isUnanswered(step, desk.work())) return runStep(step);
    const guess = find<HTMLInputElement>(".prediction input", step);
    if (guess.value.trim() !== "") return answer(step, guess.value.trim());
    setText(find(".prediction [role=status]", step), "Write your prediction first, or skip it.");
    guess.focus();
  }

  function drawStep(
    step: HTMLElement,
    work: Work,
    outcomes: Map<number | undefined, Outcome | undefined>,
  ): void {
    const isHeld = isUnanswered(step, work);
    const isDone = outcomes.get(endOf(step) - 1) !== undefined;
    step.classList.toggle("done", isDone);
    step.classList.toggle("held", isHeld);
    setText(find(".run", step), isDone && !isHeld ? "Run again" : "Run");
    for (const part of findAll("[data-part]", step)) {
      showOutput(find(".output", part), isHeld ? "" : outcomes.get(numberOf(part))?.output ?? "");
    }
    if (step.dataset.question === undefined) return;
    const guess = work.predictions[step.dataset.question];
    find(".prediction", step).hidden = !isHeld;
    setText(find(".predicted", step), guess ? `You predicted: ${guess}` : "");
  }

  function draw(work: Work): void {
    const outcomes = new Map(work.log.map(({ part, outcome }) => [part, outcome]));
    const place = anchor?.getBoundingClientRect();
    for (const step of steps) drawStep(step, work, outcomes);
    for (const figure of findAll(".picture")) {
      const isHeld = isUnanswered(steps.findLast((step) => endOf(step) <= numberOf(figure)), work);
      drawPicture(figure, isHeld ? undefined : outcomes.get(numberOf(figure)));
    }
    // The reader may have scrolled on while the engine loaded, and must not be pulled back.
    if (anchor && place && place.bottom > 0 && place.top < innerHeight) {
      scrollBy(0, anchor.getBoundingClientRect().top - place.top);
    }
    if (work.view) anchor = undefined;
  }

  const run = openPanel(desk, (work) => withEdits(work, parts));
  for (const step of steps) {
    // The second click of a double click would run the lesson again.
    find(".run", step).onclick = ({ detail }) => detail < 2 && askToRun(step);
    if (step.dataset.question === undefined) continue;
    find(".skip", step).onclick = () => answer(step, "");
    find(".prediction", step).onsubmit = (event) => {
      event.preventDefault();
      askToRun(step);
    };
  }
  for (const file of findAll(".file[data-part]")) {
    const textarea = find<HTMLTextAreaElement>("textarea", file);
    bindEditor(desk, parts[numberOf(file)].field!, file.dataset.name!, textarea);
    const next = steps.find((step) => endOf(step) > numberOf(file));
    if (next) onSubmitKey(textarea, () => askToRun(next));
  }
  if (document.querySelector("#challenge-box")) openChallenge(desk, run);
  desk.watch(draw);
}

/** The lesson's caption says what to see, so it stands only under the picture that it was written for. */
function drawPicture(figure: HTMLElement, outcome: Outcome | undefined): void {
  figure.hidden = !outcome;
  const drawn = outcome && String(hashText(outcome.output));
  if (!outcome || drawn === figure.dataset.drawn) return;
  figure.dataset.drawn = drawn;
  const { caption, expected } = figure.dataset;
  const isDrawn = outcome.code === 0;
  const svg = matchMedia(PHONE).matches && outcome.narrow || outcome.output;
  find("div", figure).replaceChildren(...isDrawn ? [picture(svg)] : []);
  find("figcaption", figure).textContent = !isDrawn
    ? `This picture cannot be drawn from your cluster: ${outcome.output}`
    : drawn === expected
    ? caption!
    : OWN_PICTURE;
}
