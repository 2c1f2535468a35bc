/** Does Podlab read a text as kubectl does, or else say that kubectl would not? */
import { type Fields, stableJson, without } from "../../../lib/base/records.ts";
import { DialectWarning } from "../../../lib/manifest/dialect.ts";
import { readDocuments } from "../../../lib/manifest/documents.ts";
import type { ControlPlane } from "../control_plane.ts";
import { bothSides, type Suite } from "../suite.ts";
import { FIXED_TEXTS, generatedTexts } from "./yaml/texts.ts";

/** The objects that kubectl read, or its words if it refused any of the text. */
type Reading = unknown[] | string;

/** With `--local`, kubectl reads files as it does for `apply`, and prints them without asking the server. */
const COMMAND = "kubectl annotate --local -o json absent- -f";
const BOUNDARY = '{"apiVersion":"v1","kind":"Boundary"}';

/** One kubectl reads all the texts, each from a file, with a boundary after each. It adds a `metadata` that none has. */
async function readAll(plane: ControlPlane, texts: string[]): Promise<Reading[]> {
  const folder = await Deno.makeTempDir({ dir: plane.folder });
  const names = texts.map((_, index) => String(index).padStart(6, "0"));
  for (const [index, name] of names.entries()) {
    Deno.writeTextFileSync(`${folder}/${name}.yaml`, texts[index]);
    Deno.writeTextFileSync(`${folder}/${name}z.json`, BOUNDARY);
  }
  const { stdout, stderr } = await plane.bash(`${COMMAND} .`, { cwd: folder });
  await Deno.remove(folder, { recursive: true });
  const read: Fields[][] = [[]];
  for (const object of JSON.parse(`[${stdout.replaceAll("\n}\n{", "},{")}]`)) {
    if (object.kind === "Boundary") read.push([]);
    else read.at(-1)!.push(without(object, "metadata"));
  }
  if (read.length !== texts.length + 1) throw new Error(`kubectl did not read every file: ${stderr}`);
  const complaints = stderr.split("\n");
  // Unlike `apply`, this command lets an object go without an apiVersion.
  const checked = read.map((objects) =>
    objects.every((each) => each.apiVersion) ? objects : "apiVersion not set"
  );
  return names.map((name, index) =>
    complaints.find((line) => line.includes(`${name}.yaml`))?.replace(/.*\.yaml"?: (.*yaml: )?/, "").slice(
      0,
      60,
    ) ?? checked[index]
  );
}

let batch: { texts: string[]; readings: Promise<Reading[]> } | undefined;

/** The texts that are asked at the same moment share one kubectl. */
async function ask(plane: ControlPlane, text: string): Promise<Reading> {
  const { texts, readings } = batch ??= {
    texts: [],
    readings: new Promise((resolve) => setTimeout(resolve)).then((): Promise<Reading[]> => {
      batch = undefined;
      return readAll(plane, texts);
    }),
  };
  const index = texts.push(text) - 1;
  return (await readings)[index];
}

function compare(text: string, real: Reading): string[] {
  const { documents, errors } = readDocuments(text);
  const warnings = documents.flatMap(({ warnings }) => warnings).filter((each) =>
    each instanceof DialectWarning
  );
  const objections = [...errors, ...warnings].map(({ message }) => message);
  const values = stableJson(documents.map(({ value }) => value));
  const isSame = stableJson(real) === values;
  // A text that kubectl reads otherwise, and does not refuse, may be warned of but not refused.
  const agrees = typeof real === "string"
    ? objections.length > 0
    : errors.length === 0 && isSame === (warnings.length === 0);
  return agrees ? [] : [bothSides(JSON.stringify(text), stableJson(real), objections[0] ?? values)];
}

export const yamlSuite: Suite<string, Reading> = {
  name: "yaml",
  plane: { controllers: false, kubelet: false },
  cases: generatedTexts,
  counts: { live: 2000, recorded: 150 },
  concurrency: 1000,
  ask,
  compare,
  outcome: (_, real) => typeof real === "string" ? "refused" : "read",
  script: (text) =>
    `kubectl create --dry-run=client -o json -f - <<'EOF'\n${text.replace(/\n?$/, "\n")}EOF\n`,
};

export const yamlRulesSuite: Suite<string, Reading> = {
  ...yamlSuite,
  name: "yaml-rules",
  cases: FIXED_TEXTS,
  counts: { live: FIXED_TEXTS.length, recorded: FIXED_TEXTS.length },
};
