/** The HTML comments that steer a lesson's run. */
import { InputError, type Position } from "../base/errors.ts";
import type { Content, Expectation, Picture } from "./lesson.ts";

export function parseCluster(argument: string, position: Position): Content {
  const cluster: Content = { type: "cluster" };
  for (const setting of argument.split(/\s+/).filter(Boolean)) {
    const [, nodes, seed, scheduler] = /^(?:nodes=(.+)|seed=(\d+)|scheduler=(.+))$/.exec(setting) ?? [];
    if (nodes !== undefined) cluster.nodes = nodes;
    else if (seed !== undefined) cluster.seed = Number(seed);
    else if (scheduler !== undefined) cluster.scheduler = scheduler;
    else if (setting === "metrics=none") cluster.metrics = "none";
    else {throw new InputError(
        `cluster: takes nodes=SET, seed=N, scheduler=FILE and metrics=none, not ${setting}`,
        position,
      );}
  }
  return cluster;
}

export function parseExperiments(argument: string, position: Position): Content {
  const ids = argument.split(/\s+/);
  if (ids.every((id) => /^[A-Z]\d+$/.test(id))) return { type: "experiments", ids };
  throw new InputError(`experiment: takes ids such as A4 B2, not "${argument}"`, position);
}

/** `image` is the line above the directive. */
export function parsePicture(image: string, command: string, position: Position): Picture {
  const [, caption, path] = /^\s*!\[(.+)\]\((pictures\/[\w-]+\.svg)\)\s*$/.exec(image) ?? [];
  if (!path) {
    throw new InputError("picture: must follow a line like ![what to see](pictures/NAME.svg)", position);
  }
  if (!/^podlab (map|plot)( |$)/.test(command)) {
    throw new InputError(`picture: takes podlab map or podlab plot, not "${command}"`, position);
  }
  return { type: "picture", caption, path, command };
}

export function parseExpectation(name: string, argument: string, position: Position): Expectation["holds"] {
  if (argument === "") throw new InputError(`${name}: needs something to look for`, position);
  if (name === "expect") return (output) => output.includes(argument);
  if (name === "expect-not") return (output) => !output.includes(argument);
  if (name === "expect-match") {
    const pattern = compile(argument, position);
    return (output) => pattern.test(output);
  }
  const counted = name === "expect-count" && /^(\d+) +(.+)$/.exec(argument);
  if (!counted) {
    const known =
      "cluster:, experiment:, picture:, needs: kubelet, needs: time, expect:, expect-not:, expect-match: and expect-count: N REGEX";
    throw new InputError(`Cannot read the directive ${name}: there are ${known}`, position);
  }
  const pattern = compile(counted[2], position);
  return (output) => (output.match(new RegExp(pattern, "gm"))?.length ?? 0) === Number(counted[1]);
}

function compile(source: string, position: Position): RegExp {
  try {
    return new RegExp(source, "m");
  } catch {
    throw new InputError(`${source} is no regular expression`, position);
  }
}
