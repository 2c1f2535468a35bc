import { InputError, orFault } from "../../../../lib/base/errors.ts";
import { assert, assertEquals } from "../../../../lib/dev_deps.ts";
import { readSchedulerConfig } from "../../../../lib/scheduler/config/read.ts";
import recording from "./errors.jsonl" with { type: "text" };
import { FILES } from "./files.ts";

Deno.test("a scheduler configuration is refused when kube-scheduler refuses it, and in its words", () => {
  const cases: { file: string; error: string | null }[] = recording.trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  assertEquals(cases.map(({ file }) => file), FILES, "run deno task conformance:scheduler-config");
  for (const { file, error } of cases) {
    const result = orFault(() => readSchedulerConfig(file, "s.yaml"));
    const fault = result instanceof InputError ? result : undefined;
    if (error?.startsWith("panic: ")) assert(fault?.detail.includes("kube-scheduler crashes"), file);
    // Podlab may add a hint in brackets.
    else if (!fault?.detail.startsWith(`${error} (`)) assertEquals(fault?.detail ?? null, error, file);
    if (fault) assert(fault.file === "s.yaml" && fault.line !== undefined, file);
  }
});
