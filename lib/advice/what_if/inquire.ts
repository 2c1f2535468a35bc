/** A check with its what-if questions. */
import type { Intake } from "../intake/intake.ts";
import { ask } from "./answer.ts";
import { baselineOf } from "./baseline.ts";
import type { Question } from "./question.ts";
import { checkUnderSeeds, type Inquiry } from "./seeds.ts";

export function inquire(start: (seed?: number) => Intake, questions: Question[]): Inquiry {
  if (questions.length === 0) return checkUnderSeeds(start);
  return checkUnderSeeds(start, ({ world, workloads }) => {
    const baseline = baselineOf(world, workloads);
    return questions.map((question) => ask(baseline, question));
  });
}
