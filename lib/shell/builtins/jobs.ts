/** Background jobs: their numbers, `kill` and `wait`. */
import { InputError } from "../../base/errors.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { Session, Shell } from "../programs.ts";

type Job = Session["jobs"][number];

/** `$!` is a job's number plus this, to look like a process id. */
const FIRST_ID = 1000;

const numbers = new WeakMap<Job, number>();

/** Numbers the jobs that a command has just started, from one above the highest in use. */
export function numberJobs({ jobs, variables }: Session): void {
  const number = 1 + jobs.reduce((highest, job) => Math.max(highest, numbers.get(job) ?? 0), 0);
  for (const job of jobs) if (!numbers.has(job)) numbers.set(job, number);
  variables.set("!", String(FIRST_ID + number));
}

export function kill(words: string[], { session }: Shell): void {
  const targets = words.filter((word) => !/^-(2|9|15|(SIG)?(INT|KILL|TERM))$/.test(word));
  if (targets.length === 0) throw new UsageError("usage: kill %JOB");
  for (const target of targets) {
    const number = target.startsWith("%") ? Number(target.slice(1)) : Number(target) - FIRST_ID;
    const job = /^%[%+]?$/.test(target)
      ? session.jobs.at(-1)
      : session.jobs.find((job) => numbers.get(job) === number);
    if (!job) throw new InputError(`${target}: no such job`);
    session.jobs.splice(session.jobs.indexOf(job), 1);
    job.stop();
  }
}

/** Any other background command has ended by the time that the next one starts. */
export function wait(words: string[], { session }: Shell): void {
  if (words.length === 0 && session.jobs.length > 0) {
    throw new InputError("a watch never ends: kill it first");
  }
}
