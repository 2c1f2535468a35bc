/** The commands that ask about the cluster itself, or set the session's namespace. */
import { inGroup } from "../../api/errors.ts";
import type { KindInfo } from "../../api/schema/kinds.ts";
import { KUBERNETES_VERSION as VERSION } from "../../api/well_known.ts";
import { groupBy } from "../../base/records.ts";
import { formatTable } from "../../base/table.ts";
import { compareText } from "../../base/text.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";

const CONTEXT = "podlab";

const version: Command = {
  name: "version",
  summary: "Print the version of Kubernetes that Podlab models",
  usage: "kubectl version [--client]",
  flags: [flag.boolean("client", "Leave out the server's version")],
  run({ flags, io }: Call): void {
    io.out(`Client Version: ${VERSION}\n${flags.boolean("client") ? "" : `Server Version: ${VERSION}\n`}`);
  },
};

const apiResources: Command = {
  name: "api-resources",
  summary: "List the types and their short names",
  usage: "kubectl api-resources [--namespaced=true|false] [--api-group GROUP] [-o name]",
  flags: [
    flag.boolean("namespaced", "Only the types that have a namespace, or with =false the others"),
    flag.string("api-group", "Only the types of this group"),
    flag.boolean("no-headers", "Leave out the line of headers"),
    flag.string("output", "The format: name", "o"),
  ],
  run({ client, flags, io }: Call): void {
    // Each kind's preferred version comes first.
    const kinds = [...groupBy(client.kinds(), ({ id }) => id).values()].map(([preferred]) => preferred)
      .filter(({ namespaced }) => namespaced === flags.boolean("namespaced", namespaced))
      .filter(({ group }) => group === (flags.string("api-group") ?? group))
      .sort((a, b) => compareText(a.group, b.group) || compareText(a.plural, b.plural));
    const format = flags.string("output");
    if (format === "name") {
      return io.out(kinds.map(({ plural, group }) => `${inGroup(plural, group)}\n`).join(""));
    }
    if (format) throw new UsageError(`Podlab does not support -o ${format} here: use -o name`);
    const header = flags.boolean("no-headers")
      ? []
      : [["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND"]];
    io.out(formatTable([...header, ...kinds.map(resourceRow)]));
  },
};

function resourceRow({ plural, shortNames, apiVersion, namespaced, kind }: KindInfo): string[] {
  return [plural, shortNames.join(","), apiVersion, String(namespaced), kind];
}

const setContext: Command = {
  name: "config set-context",
  summary: "Set the namespace of later commands",
  usage: "kubectl config set-context --current --namespace NAME",
  flags: [flag.boolean("current", "Change the context in use, which is the only one")],
  run({ args, flags, io, session }: Call): void {
    if (flags.boolean("current") === args.length > 0) {
      throw new UsageError(
        args.length > 0
          ? "you cannot specify both a context name and --current"
          : "you must specify a non-empty context name or --current",
      );
    }
    if (args.some((name) => name !== CONTEXT)) {
      throw new UsageError(`Podlab has one context, "${CONTEXT}": use --current`);
    }
    if (flags.has("namespace")) session.namespace = flags.string("namespace") || "default";
    io.out(`Context "${CONTEXT}" modified.\n`);
  },
};

const currentContext: Command = {
  name: "config current-context",
  summary: "Print the name of the context",
  usage: "kubectl config current-context",
  flags: [],
  run: ({ io }: Call): void => io.out(`${CONTEXT}\n`),
};

export const infoCommands: Command[] = [version, apiResources, setContext, currentContext];
