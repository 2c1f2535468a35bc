/** `kubectl describe` */
import type { KubeObject } from "../../api/types.ts";
import { type Call, type Command, flag } from "../framework/command.ts";
import { printErrors } from "../framework/errors.ts";
import { contextOf } from "../print/describe/context.ts";
import { describeObject } from "../print/describe/describe.ts";
import {
  findTargets,
  LISTING_FLAGS,
  nothingFound,
  requireType,
  runQuery,
  type Targets,
} from "../shared/targets.ts";

export const describeCommand: Command = {
  name: "describe",
  summary: "Show objects in detail, with their events",
  usage: "kubectl describe (TYPE [NAME_PREFIX | -l SELECTOR] | TYPE/NAME... | -f FILE)",
  flags: [...LISTING_FLAGS, flag.boolean("show-events", "With =false, leave out the events")],
  run(call: Call): number {
    const { flags, io, client } = call;
    requireType(call, "describe");
    const targets = findTargets(call, call.args, { allByDefault: true });
    const similar = targets.objects.length === 0 ? byPrefix(call, targets) : [];
    const [objects, errors] = similar.length > 0 ? [similar, []] : [targets.objects, targets.errors];
    const gap = similar.length > 0 ? "\n" : "\n\n";
    const context = contextOf(client);
    const texts = objects.map((object) =>
      describeObject(context, object, flags.boolean("show-events", true))
    );
    if (texts.length > 0) io.out(texts.join(gap) + (similar.length > 0 ? gap : ""));
    else if (errors.length === 0) {
      io.err(nothingFound(flags.boolean("all-namespaces") ? undefined : call.namespace));
    }
    return printErrors(io, errors);
  },
};

/** `describe pod web` finds `web-5d9c-x2k4p` when no pod is called `web`. */
function byPrefix({ args, client }: Call, { queries }: Targets): KubeObject[] {
  if (args.length !== 2 || queries.length !== 1) return [];
  const [{ kind, namespace }] = queries;
  return runQuery(client, { kind, namespace }).filter(({ metadata }) => metadata.name.startsWith(args[1]));
}
