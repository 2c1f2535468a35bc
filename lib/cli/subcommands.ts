/** What `podlab` can do from the command line. Each imports its code only when it is chosen. */
import type { FlagSpec } from "../kubectl/framework/command.ts";
import {
  CLUSTER_FLAGS,
  FILE_FLAG,
  HTML_FLAG,
  JSON_FLAG,
  KUBECONFIG_FLAG,
  LOAD_FLAGS,
  MAP_FLAGS,
  METRIC_FLAGS,
  NODE_FLAGS,
  PLOT_FLAGS,
  PROJECT_FLAGS,
  REPORT_FLAG,
  SOLVED_FLAGS,
  STRICT_FLAG,
  WHAT_IF_FLAGS,
} from "../shell/podlab/options.ts";
import type { Invocation } from "./terminal.ts";

export interface Subcommand {
  name: string;
  operands: string;
  summary: string;
  details: string;
  /** Besides `COMMON_FLAGS`. */
  flags: FlagSpec[];
  code(): Promise<{ run(invocation: Invocation): number | Promise<number> }>;
}

export const COMMON_FLAGS: FlagSpec[] = [
  ...CLUSTER_FLAGS,
  {
    name: "namespace",
    short: "n",
    type: "string",
    help: "the namespace of objects and commands that name none",
  },
  { name: "help", short: "h", type: "boolean", help: "show this help" },
  { name: "version", type: "boolean", help: "show Podlab's version" },
];

const NO_METRICS_FLAG: FlagSpec = {
  name: "no-metrics-server",
  type: "boolean",
  help: "start a cluster that has no metrics API, so that kubectl top fails",
};

/** A command of scripts that, on the command line, has only a served cluster to act on. */
function onServed(name: string, operands: string, summary: string, flags: FlagSpec[]): Subcommand {
  return {
    name,
    operands,
    summary,
    details:
      'It acts on the cluster of a running "podlab serve", with the output and exit code that it has in a script.',
    flags: [...flags, KUBECONFIG_FLAG],
    code: () => import("./served.ts"),
  };
}

export const SUBCOMMANDS: Subcommand[] = [
  {
    name: "check",
    operands: "PATH...",
    summary: "Apply manifests to a fresh cluster, and report what runs where",
    details:
      "Each PATH is a YAML or JSON file, a folder of them, or - for stdin. If the input has Nodes, they " +
      "take the lab's place. Exit 0: every wanted pod runs. 1: something is pending, refused or blocked. " +
      "2: bad input or usage.",
    flags: [FILE_FLAG, REPORT_FLAG, HTML_FLAG, STRICT_FLAG, ...WHAT_IF_FLAGS, ...PROJECT_FLAGS],
    code: () => import("./check.ts"),
  },
  {
    name: "diff",
    operands: "BEFORE AFTER",
    summary: "Report what a change to manifests makes worse or better",
    details: "Checks both, each a file, a folder, or - for stdin. Exit 0: no new fault. " +
      "1: a fault is new or worse, as is any warning with --strict. 2: bad usage or unreadable input.",
    flags: [REPORT_FLAG, STRICT_FLAG, ...WHAT_IF_FLAGS, ...PROJECT_FLAGS],
    code: () => import("./diff.ts"),
  },
  {
    name: "size",
    operands: "PATH...",
    summary: "Find the fewest nodes with which a check passes",
    details:
      "Give --nodes a shape such as 1x4cpu/16Gi, or pools. With the same flags, check passes on the answer " +
      "and fails on one node fewer. Over a dump, it says which nodes could be removed, or how many to add. " +
      "Exit 0: there is an answer. 1: no count would do. 2: bad input or usage.",
    flags: [FILE_FLAG, JSON_FLAG, STRICT_FLAG, ...WHAT_IF_FLAGS, ...PROJECT_FLAGS],
    code: () => import("./size.ts"),
  },
  {
    name: "why",
    operands: "TYPE/NAME -f PATH...",
    summary: "Explain a pod's node, or a workload's missing pods",
    details: "Applies the manifests as check does. Then it shows every reason why each node was rejected, " +
      "and the scores that picked the winner. For a workload, it sums up the pods and the controller's errors.",
    flags: [FILE_FLAG, JSON_FLAG, KUBECONFIG_FLAG, ...PROJECT_FLAGS],
    code: () => import("./why.ts"),
  },
  {
    name: "capacity",
    operands: "TYPE/NAME -f PATH...",
    summary: "Count how many more replicas fit, and say what stops the next",
    details:
      "Applies the manifests as check does. Then it adds replicas until one is Pending or is refused, " +
      "as by a quota. No pod is preempted to make room.",
    flags: [FILE_FLAG, JSON_FLAG, KUBECONFIG_FLAG, ...PROJECT_FLAGS],
    code: () => import("./capacity.ts"),
  },
  {
    name: "map",
    operands: "-f PATH...",
    summary: "Draw the nodes, their pods and the Pending queue",
    details:
      "Applies the manifests as check does. Then it draws each node with its zone, taints, requests and usage, " +
      "and its pods by workload and QoS class. A large cluster is summed up by zone.",
    flags: [FILE_FLAG, ...MAP_FLAGS, KUBECONFIG_FLAG, ...PROJECT_FLAGS],
    code: () => import("./map.ts"),
  },
  {
    name: "pools",
    operands: "PATH...",
    summary: "Find the node pools in a dump, and print them as a pool file",
    details: "Groups the Nodes by their cloud's pool label, or else by size, labels and taints. " +
      "--nodes takes the output, and --add-nodes takes the pools' names.",
    flags: [FILE_FLAG, JSON_FLAG],
    code: () => import("./pools.ts"),
  },
  {
    name: "run",
    operands: "FILE",
    summary: "Run a kubectl script or a lesson",
    details:
      "FILE is a script, a lesson (.md), or - for a script on stdin. As in bash, a failed command does " +
      "not stop a script, and the exit code is the last command's.",
    flags: [NO_METRICS_FLAG],
    code: () => import("./run.ts"),
  },
  {
    name: "shell",
    operands: "",
    summary: "Type kubectl commands at a simulated cluster",
    details: "Tab completes, the arrow keys recall earlier commands, and Ctrl-D or exit leaves.",
    flags: [NO_METRICS_FLAG],
    code: () => import("./shell.ts"),
  },
  {
    name: "learn",
    operands: "[LESSON]",
    summary: "List the lessons, or step through one",
    details: "LESSON is a number, a part of a name, or a file. The lesson ends in a shell on its cluster.",
    flags: [{
      name: "challenge",
      type: "boolean",
      help: "go straight to the challenge: show its task, and open a shell on its cluster",
    }],
    code: () => import("./learn.ts"),
  },
  {
    name: "solved",
    operands: "",
    summary: "Inside a lesson's challenge, say whether it is solved",
    details: 'Type it in the shell that "podlab learn LESSON --challenge" opens. Exit 0: solved. 1: not yet.',
    flags: SOLVED_FLAGS,
    code: () => import("./solved.ts"),
  },
  {
    name: "serve",
    operands: "[PATH...]",
    summary: "Serve a simulated cluster to the real kubectl, Helm or k9s",
    details: "Applies the manifests, listens on loopback, and writes a kubeconfig once it is ready. " +
      "Ctrl-C stops it and removes the file. Exit 2: bad input or usage.",
    flags: [
      FILE_FLAG,
      { name: "kubeconfig", type: "string", help: "the file to write (default: one in a temporary folder)" },
      { name: "port", type: "string", help: "the port on 127.0.0.1 (default: 0, which picks a free one)" },
      {
        name: "speed",
        type: "string",
        help: "the cluster's seconds in each real one (default: 1); 0 stops its clock",
      },
      {
        name: "finish-after",
        type: "string",
        help: "let an unknown command in a Job or a one-off pod succeed after this long, as in 2s",
      },
      NO_METRICS_FLAG,
    ],
    code: () => import("./serve.ts"),
  },
  onServed("sleep", "DURATION", "Skip a served cluster's clock ahead, as by 90 or 5m", []),
  onServed("load", "TYPE/NAME", "Set what a served pod or workload wants to use", LOAD_FLAGS),
  onServed("metric", "SUBJECT METRIC VALUE", "Set a metric for a served cluster's autoscalers", METRIC_FLAGS),
  onServed("plot", "hpa/NAME", "Draw a served autoscaler's history", PLOT_FLAGS),
  onServed("fail", "node/NAME...", "Cut a served cluster's node off", NODE_FLAGS),
  onServed("recover", "node/NAME...", "Bring a served cluster's node back", NODE_FLAGS),
];
