/** `podlab check`, `podlab diff` and `podlab size` in a script. */
import { errorLines } from "../../base/error_lines.ts";
import { PodlabError } from "../../base/errors.ts";
import type { Command, Files } from "../../kubectl/framework/command.ts";
import { type CheckCall, EXIT_CODES } from "./check_input.ts";
import { runCheckInAnyFormat } from "./ci_output.ts";
import { runDiff } from "./diff.ts";
import {
  CLUSTER_FLAGS,
  FILE_FLAG,
  HTML_FLAG,
  JSON_FLAG,
  REPORT_FLAG,
  STRICT_FLAG,
  WHAT_IF_FLAGS,
} from "./options.ts";
import { runSize } from "./size.ts";

const SHARED_FLAGS = [REPORT_FLAG, STRICT_FLAG, ...CLUSTER_FLAGS, ...WHAT_IF_FLAGS];

export const checkCommand: Command = {
  name: "check",
  summary: "Apply manifests to a fresh cluster, and report what runs where",
  usage:
    "podlab check PATH... [--nodes NODES] [--drain NODE] [--fail SELECTOR] [--rollout] [--strict] [-o FORMAT] [--html FILE]",
  flags: [FILE_FLAG, HTML_FLAG, ...SHARED_FLAGS],
  run: inScript(runCheckInAnyFormat),
};

export const diffCommand: Command = {
  name: "diff",
  summary: "Report what a change to manifests makes worse or better",
  usage: "podlab diff BEFORE AFTER [--nodes NODES] [--drain-each] [--rollout] [--strict] [-o FORMAT]",
  flags: SHARED_FLAGS,
  run: inScript(runDiff),
};

export const sizeCommand: Command = {
  name: "size",
  summary: "Find the fewest nodes with which a check passes",
  usage: "podlab size PATH... --nodes 1x4cpu/16Gi [--drain-each] [--fail SELECTOR] [--rollout] [-o json]",
  flags: [FILE_FLAG, JSON_FLAG, STRICT_FLAG, ...CLUSTER_FLAGS, ...WHAT_IF_FLAGS],
  run: inScript(runSize),
};

function inScript(run: (files: Files, call: CheckCall) => number): Command["run"] {
  return (call) => {
    try {
      return run(call.session.files, call);
    } catch (error) {
      // The dispatcher would exit 1, as kubectl does, which for a check means that pods do not run.
      if (!(error instanceof PodlabError)) throw error;
      call.io.err(`error: ${errorLines(error).join("\n")}\n`);
      return EXIT_CODES.badInput;
    }
  };
}
