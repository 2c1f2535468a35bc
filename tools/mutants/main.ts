/** `deno task mutants [--only TEXT]`: breaks the rules one at a time, and fails unless a law notices each. */
import { chapterFiles } from "../../props/chapters.ts";
import { exitWithUsage, readFlags, ROOT } from "../command.ts";
import { type Fault, loadFaults } from "./fault.ts";
import { copyTree, runLaws, tryFault } from "./scratch.ts";

const USAGE = `deno task mutants [--only TEXT]
  --only TEXT  the faults with TEXT in their name, file, chapter or area, against their own chapters alone`;
const WORKERS = 2;

/** Each copy takes the next item as soon as it is free. */
async function shareOut<T>(
  copies: string[],
  items: T[],
  work: (copy: string, item: T) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  await Promise.all(copies.map(async (copy) => {
    for (const item of queue) await work(copy, item);
  }));
}

async function passesUnmutated(copies: string[], chapters: string[]): Promise<boolean> {
  let passes = true;
  await shareOut(copies, chapters, async (copy, chapter) => {
    const { result, detail } = await runLaws(copy, [chapter]);
    if (result === "survived") return;
    console.error(`${chapter} fails with no fault applied: ${detail}`);
    passes = false;
  });
  return passes;
}

async function catchesAll(copies: string[], faults: Fault[], chapters: string[]): Promise<boolean> {
  const missed: string[] = [];
  await shareOut(copies, faults, async (copy, fault) => {
    const { result, detail } = await tryFault(copy, fault, chapters);
    console.log(`${result === "caught" ? result : result.toUpperCase()}: ${fault.name}\n    ${detail}`);
    if (result !== "caught") missed.push(`  ${result}: ${fault.name} (${fault.file})`);
  });
  const seconds = Math.round(performance.now() / 1000);
  console.log(
    `\nThe laws caught ${faults.length - missed.length} of ${faults.length} faults in ${seconds} s.`,
  );
  for (const line of missed) console.error(line);
  return missed.length === 0;
}

const { only } = readFlags(USAGE, { only: { type: "string" } });
const faults = [...await loadFaults()].flatMap(([area, faults]) =>
  faults.filter(({ name, file, chapter }) =>
    [area, name, file, chapter].some((text) => text.includes(only ?? ""))
  )
);
if (faults.length === 0) exitWithUsage("No fault matches.", USAGE);
const chapters = chapterFiles().filter((file) => !only || faults.some((fault) => fault.chapter === file));

const scratch = Deno.makeTempDirSync({ prefix: "podlab-mutants-" });
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));
Deno.addSignalListener("SIGINT", () => Deno.exit(130));
const copies = Array.from({ length: WORKERS }, (_, index) => `${scratch}/${index}`);
for (const [index, copy] of copies.entries()) copyTree(index === 0 ? ROOT : copies[0], copy);
Deno.exit(await passesUnmutated(copies, chapters) && await catchesAll(copies, faults, chapters) ? 0 : 1);
