/** The project file: the paths and flags that a team shares, under those of the command line. */
import { errorLines, InputErrorInLines, throwAll } from "../base/error_lines.ts";
import { InputError, PodlabError } from "../base/errors.ts";
import { equal, isRecord } from "../base/records.ts";
import { isNodeChoice } from "../cluster/node_sets.ts";
import { type Files, type Flags, type FlagSpec, UsageError } from "../kubectl/framework/command.ts";
import { parseFlags } from "../kubectl/framework/flags.ts";
import { isSpecial } from "../kubectl/framework/walk.ts";
import { type Document, readDocuments } from "../manifest/documents.ts";
import { isOwnFile, OWN_API_VERSION, ownFields, PROJECT_KIND } from "../manifest/own_files.ts";
import { FILE_FLAG, PROJECT_FILE } from "../shell/podlab/options.ts";
import { COMMON_FLAGS, type Subcommand, SUBCOMMANDS } from "./subcommands.ts";

/** They say what to do with an answer, or which cluster to ask. A file that could set --html could overwrite any other. */
const NOT_SETTINGS = ["help", "version", "output", "html", "kubeconfig", "filename", "project", "no-project"];

const PATHS: FlagSpec = { ...FILE_FLAG, name: "paths", isPath: true };

interface Setting {
  name: string;
  values: string[];
  line: number;
}

export interface Project {
  flags: Flags;
  /** Says which line of the file an error may come from. */
  blame(error: unknown): unknown;
}

/** Undefined if the file was only found, and holds manifests. `args` follow the subcommand's name. */
export function withProject(
  files: Files,
  subcommand: Subcommand,
  { args, flags }: { args: string[]; flags: Flags },
): Project | undefined {
  const named = flags.string("project");
  const file = named ?? PROJECT_FILE;
  if (named !== undefined && flags.boolean("no-project")) {
    throw new UsageError("give --project or --no-project, not both");
  }
  if (named === undefined && isSpecial(files, file)) {
    throw new InputError("it is a pipe or a device, not a file", { file });
  }
  const document = projectIn(files.read(file), file, named !== undefined);
  if (!document) return undefined;
  const specs = [...COMMON_FLAGS, ...subcommand.flags];
  const settings = settingsIn(document, file);
  const used = settings.filter(({ name }) => specs.some((spec) => spec.name === name) && !flags.has(name));
  const paths =
    lacksPaths(subcommand, args, flags) && settings.find(({ name }) => name === PATHS.name)?.values || [];
  const words = [
    ...specs.flatMap(({ name }) => flags.list(name).map((value) => `--${name}=${value}`)),
    ...used.flatMap(({ name, values }) => values.map((value) => `--${name}=${value}`)),
    ...paths.map((path) => `--${FILE_FLAG.name}=${path}`),
  ];
  const shown = [...paths, ...used.flatMap((each) => asTyped(each, specs))];
  const project = { file, words: shown, isSame: (value: unknown) => equal(value, document.value) };
  return {
    flags: { ...parseFlags(words, specs).flags, project },
    blame(error): unknown {
      if (!(error instanceof PodlabError) || shown.length === 0) return error;
      const meant = used.find(({ name }) => new RegExp(`--${name}(?![\\w-])`).test(error.message));
      if (meant) return new InputErrorInLines(errorLines(error), { file, line: meant.line });
      return new InputErrorInLines([...errorLines(error), `${file} gave ${shown.join(" ")}`]);
    },
  };
}

function projectIn(text: string, file: string, isNamed: boolean): Document | undefined {
  const { documents, errors } = readDocuments(text, { file });
  const project = documents.find(({ value }) => isOwnFile(value, PROJECT_KIND));
  if (
    !project && !isNamed && documents.length > 0 && !/^\s*["']?apiVersion["']?: *["']?podlab\b/m.test(text)
  ) {
    return undefined;
  }
  throwAll(errors.filter(({ detail }) => !detail.startsWith("error validating data")));
  if (!project) {
    const start = `"apiVersion: ${OWN_API_VERSION}" and "kind: ${PROJECT_KIND}"`;
    throw new InputError(`a project file starts with the lines ${start}`, { file, line: 1 });
  }
  const [other] = [...documents.filter((each) => each !== project), ...errors];
  if (other) throw new InputError("a project file holds one document", other);
  return project;
}

/** Every flag of every command that reads the file is a key, so one file serves them all. */
function settingsIn(document: Document, file: string): Setting[] {
  const flags = SUBCOMMANDS.filter(({ flags }) => flags.some(({ name }) => name === "project"))
    .flatMap(({ flags }) => flags);
  const specs = new Map(
    [PATHS, ...COMMON_FLAGS, ...flags].filter(({ name }) => !NOT_SETTINGS.includes(name))
      .map((spec) => [spec.name, spec]),
  );
  const stray = NOT_SETTINGS.find((name) => isRecord(document.value) && name in document.value);
  if (stray) {
    const why = stray === FILE_FLAG.name ? 'the key is "paths"' : `give --${stray} on the command line`;
    throw new InputError(`${stray}: there is no such key; ${why}`, { file, line: document.lineOf(stray) });
  }
  return Object.entries(ownFields(document, [...specs.keys()])).map(([name, value]) => {
    const [spec, line] = [specs.get(name)!, document.lineOf(name)];
    const values = valuesOf(spec, value);
    if (!values) throw new InputError(`${name}: expected ${EXPECTED[spec.type]}`, { file, line });
    return { name, line, values: values.map((each) => isPath(spec, each) ? beside(file, each) : each) };
  });
}

const EXPECTED: Record<FlagSpec["type"], string> = {
  boolean: "true or false",
  string: "one value",
  optional: "true, false or one value",
  list: "one value, or a list of them",
};

function valuesOf({ type, bare = "" }: FlagSpec, value: unknown): string[] | undefined {
  if (type === "boolean") return typeof value === "boolean" ? [String(value)] : undefined;
  if (type === "optional" && typeof value === "boolean") return value ? [bare] : [];
  const values = type === "list" && Array.isArray(value) ? value : [value];
  const isPlain = (each: unknown): boolean =>
    typeof each === "number" || typeof each === "string" && each !== "";
  return values.every(isPlain) ? values.map(String) : undefined;
}

function isPath(spec: FlagSpec, value: string): boolean {
  return spec.isPath === true && value !== "-" && !(spec.name === "nodes" && isNodeChoice(value));
}

function beside(file: string, path: string): string {
  if (/^([/\\]|[A-Za-z]:|https?:)/.test(path)) return path;
  const folder = file.replace(/[^/\\]*$/, "");
  return path === "." && folder ? folder : folder + path.replace(/^\.\/(?=.)/, folder ? "" : "./");
}

/** Any path on the command line takes the place of all the file's. */
function lacksPaths({ operands, flags: specs }: Subcommand, args: string[], flags: Flags): boolean {
  if (!specs.includes(FILE_FLAG) || flags.has(FILE_FLAG.name)) return false;
  const subject = operands.startsWith("TYPE/NAME") ? (args[0]?.includes("/") ? 1 : 2) : 0;
  return args.length <= subject;
}

function asTyped({ name, values }: Setting, specs: FlagSpec[]): string[] {
  const { type } = specs.find((spec) => spec.name === name)!;
  if (type === "boolean") return values[0] === "true" ? [`--${name}`] : [`--${name}=false`];
  return values.map((value) => `--${name}${type === "optional" ? "=" : " "}${value}`);
}
