/** Reads a story: a shell script with a `# nodes: SHAPE` comment, and a command on each line. */
import type { Script, Step } from "../../scripts/script.ts";

/** A line that is no comment, with its here-document if it has one. */
const COMMAND = /^[^#\n].*<<EOF\n[^]*?^EOF$|^[^#\n].*/gm;

export function scriptOf(name: string, text: string): Script {
  const nodes = /^# nodes: (.+)/m.exec(text)?.[1] ?? "none";
  const commands = [...text.matchAll(COMMAND)].map(([text]): Step => ({ type: "command", text }));
  return { name: `stories/${name}`, steps: [{ type: "cluster", nodes }, ...commands] };
}

/** What the node controller writes once a kubelet has been silent for too long. */
const SILENT = JSON.stringify({
  status: { conditions: [{ type: "Ready", status: "Unknown", reason: "NodeStatusUnknown" }] },
});

/** The control plane has no kubelet to stop, so `podlab fail` becomes its first effect. */
export function withoutPodlab(text: string): string {
  return text.replace(
    /^podlab fail((?: [\w-]+)+)/gm,
    `kubectl patch node$1 --subresource=status -p '${SILENT}'`,
  );
}
