/** Runs a case in Podlab, on a copy of the real nodes. Needs no permission. */
import { createWorld } from "../../../../lib/cluster/bootstrap.ts";
import { SETTINGS_ANNOTATION } from "../../../../lib/kubelet/node_settings.ts";
import { createSession, runScript } from "../../../../lib/shell/session.ts";
import { bothSides, type Judge } from "../../suite.ts";
import { type Answer, comparedLines } from "./answer.ts";
import { fingerprint, type KubeletCase } from "./case.ts";

const NO_LINE = "(no such line)";

function runInPodlab(
  { name, text, namespace, hardware }: KubeletCase,
  { nodes }: Answer,
): { out: string; err: string } {
  const annotations = { [SETTINGS_ANNOTATION]: hardware.kubelet.join("\n") };
  const configured = nodes.map((node) => ({ ...node, metadata: { ...node.metadata, annotations } }));
  const session = createSession(createWorld({ nodes: hardware.kubelet.length > 0 ? configured : nodes }));
  if (namespace !== "default") {
    const enter = `kubectl create namespace ${namespace}
      kubectl config set-context --current --namespace=${namespace}`;
    runScript(session, enter, { out() {}, err() {} });
  }
  const printed = { out: "", err: "" };
  runScript(session, text, {
    out: (text) => void (printed.out += text),
    err: (text) => void (printed.err += text),
  }, `${name}.sh`);
  return printed;
}

/** Where one side has more lines, those that both end with are set aside, so that a gap shows once. */
function differingLines(real: string[], model: string[]): string[] {
  let common = 0;
  while (common < Math.min(real.length, model.length) && real.at(-1 - common) === model.at(-1 - common)) {
    common++;
  }
  const [left, right] = [real, model].map((lines) => lines.slice(0, lines.length - common));
  return Array.from({ length: Math.max(left.length, right.length) }, (_, index) => index)
    .filter((index) => left[index] !== right[index])
    .map((index) => bothSides(`line ${index + 1}`, left[index] ?? NO_LINE, right[index] ?? NO_LINE));
}

export const kubeletJudge: Judge<KubeletCase, Answer> = {
  compare(item: KubeletCase, answer: Answer): string[] {
    if (answer.fingerprint !== fingerprint(item)) {
      return [`The case has changed. Run deno task conformance:kubelet --record ${item.name}`];
    }
    if (answer.lines.length === 0) return ["The case printed no line that begins with ="];
    const { out, err } = runInPodlab(item, answer);
    const differences = differingLines(answer.lines, comparedLines(out));
    return differences.length > 0 && err
      ? [...differences, `Podlab's errors:\n${err.trimEnd()}`]
      : differences;
  },
  outcome: ({ sharesNode }) => sharesNode ? "on a shared node" : "on nodes of their own",
  script: ({ name }) => `deno task conformance:kubelet ${name}`,
};
