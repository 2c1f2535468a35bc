/** `kubectl create configmap` and `secret generic` */
import { mapValues } from "../../base/records.ts";
import { toBase64 } from "../../base/text.ts";
import { type Call, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { factsOf } from "../framework/walk.ts";
import { splitPair } from "../shared/writing.ts";
import { commaList, type Draft, type Generator } from "./generator.ts";

type Pair = [key: string, value: string];

const SOURCE_FLAGS: FlagSpec[] = [
  flag.list("from-literal", "one entry, as KEY=VALUE"),
  flag.list("from-file", "an entry for a file, as [KEY=]PATH, or for each file of a folder"),
  flag.list("from-env-file", "a file of KEY=VALUE lines"),
];

export const configMap: Generator = {
  name: "configmap",
  aliases: ["cm"],
  summary: "Create a ConfigMap",
  usage: "NAME [--from-literal=KEY=VALUE]... [--from-file=PATH]...",
  flags: SOURCE_FLAGS,
  failure: () => "failed to create configmap:",
  draft: (call, name) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    data: readData(call, ` in Data for ConfigMap "${name}"`),
  }),
};

export const secret: Generator = {
  name: "secret",
  subtypes: ["generic"],
  summary: "Create a Secret",
  usage: "generic NAME [--from-literal=KEY=VALUE]... [--from-file=PATH]...",
  flags: [...SOURCE_FLAGS, flag.string("type", "the type of the Secret")],
  failure: () => "failed to create secret",
  draft(call): Draft {
    const data = readData(call, "");
    return {
      apiVersion: "v1",
      kind: "Secret",
      type: call.flags.string("type"),
      data: data && mapValues(data, toBase64),
    };
  },
};

function readData(call: Call, where: string): Record<string, string> | undefined {
  const { flags } = call;
  if (flags.has("from-env-file") && (flags.has("from-file") || flags.has("from-literal"))) {
    throw new UsageError("from-env-file cannot be combined with from-file or from-literal");
  }
  const pairs = [
    ...commaList(call, "from-file").flatMap((source) => filePairs(call, source)),
    ...flags.list("from-literal").map(literalPair),
    ...commaList(call, "from-env-file").flatMap((path) => envPairs(call, path)),
  ];
  const data = new Map<string, string>();
  for (const [key, value] of pairs) {
    if (data.has(key)) {
      throw new UsageError(
        `cannot add key ${where ? `"${key}"` : key}, another key by that name already exists${where}`,
      );
    }
    data.set(key, value);
  }
  return data.size > 0 ? Object.fromEntries(data) : undefined;
}

/** kubectl quotes the faulty word, but it may be a Secret's value. */
function literalPair(text: string): Pair {
  const pair = splitPair(text);
  if (!pair) throw new UsageError("invalid literal source, expected key=value");
  return pair;
}

function filePairs({ session: { files } }: Call, source: string): Pair[] {
  const [key, path] = splitPair(source) ?? [undefined, source];
  const names = files.list(path);
  if (!names) return [[key ?? path.split("/").at(-1)!, files.read(path)]];
  if (key) throw new UsageError("cannot give a key name for a directory path");
  return names.filter((name) => factsOf(files, `${path}/${name}`).type === "file")
    .map((name) => [name, files.read(`${path}/${name}`)]);
}

/** A line with no `=` takes the value of the script's variable of that name. */
function envPairs({ session }: Call, path: string): Pair[] {
  return session.files.read(path).split(/\r?\n/).map((line) => line.trimStart())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => splitPair(line) ?? [line, session.variables.get(line) ?? ""]);
}
