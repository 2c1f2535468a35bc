/** Faults in the search for the fewest nodes. */
import type { Fault } from "../fault.ts";

const chapter = "sizing_test.ts";

export const faults: Fault[] = [
  {
    name: "size judges a count without its what-ifs",
    file: "lib/advice/size/judge.ts",
    from: 'const passes = inquiry.verdict === "ok"',
    to: 'const passes = inquiry.report.verdict === "ok"',
    chapter,
  },
  {
    name: "size does not look below a count that fails",
    file: "lib/advice/size/line.ts",
    from: " || spare-- > 0",
    to: "",
    chapter: "sizing_test.ts",
  },
];
