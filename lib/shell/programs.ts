/** What a script can call, and what the shell gives each kind of program. */
import type { Call, Command, Environment, Io } from "../kubectl/framework/command.ts";
import type { World } from "../world/world.ts";

/** What lasts from one command to the next. */
export interface Session extends Environment {
  world: World;
  /** Runs `match` over so many characters, and throws if it takes too long. */
  limitMatching<T>(characters: number, match: () => T): T;
  /** The lesson's challenge, once it has begun. */
  challenge?: Challenge;
}

export interface Challenge {
  /** Leaves the session as it is. */
  judge(session: Session): Judgement;
  hints: string[];
  hintsShown: number;
}

export interface Judgement {
  solved: boolean;
  /** What an answer must bring about. */
  parts: PartVerdict[];
  /** What it must keep to on the way. */
  rules: PartVerdict[];
}

export interface PartVerdict {
  says: string;
  met: boolean;
  /** What was found instead. */
  found?: string;
}

/** Unlike kubectl, `podlab` sees inside the cluster. */
export interface PodlabCall extends Call {
  session: Session;
  world: World;
}

export type PodlabCommand = Command<PodlabCall>;

/** A `podlab` command that needs no more than this also runs outside a shell. */
export type Inspection = Pick<PodlabCall, "world" | "io" | "args" | "flags" | "namespace">;

/** Commands in a block share one input, and each takes what the one before left. */
export interface Input {
  text?: string;
  origin?: Io["stdinOrigin"];
}

export interface Streams extends Pick<Io, "out" | "err" | "clear"> {
  input: Input;
}

export interface Shell extends Streams {
  session: Session;
}

/** Returns the exit code; none means 0. */
export type Builtin = (words: string[], shell: Shell) => number | void;
