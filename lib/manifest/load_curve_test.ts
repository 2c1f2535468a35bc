import { InputError } from "../base/errors.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import { parseCurve } from "./load_curve.ts";

const CLEAN = new Map([
  ["cpu", [{ time: 0, amount: 500 }, { time: 90, amount: 1250 }]],
  ["memory", [{ time: 0, amount: 2 ** 20 }, { time: 90, amount: 1.5 * 2 ** 30 }]],
]);

Deno.test("a curve reads the same however a spreadsheet saved it", () => {
  for (
    const text of [
      "time,cpu,memory\n0,500m,1Mi\n90,1.25,1.5Gi\n",
      "\ufeffLoad, Monday;;\r\n;;\r\nTime;CPU;Memory\r\n0;0,5;1Mi\r\n\r\n1m30s;1,250;1,5Gi\r\n;;\r\n",
      'sep=,\n"time","cpu","memory"\n"0s","0,5","1Mi"\n"0:01:30","1,25","1,5 Gi"',
      "\ttime (min)\tCPU load (m)\tmemory (MiB)\n\t0\t500\t1\n\t1.5\t1,250\t1 536\n",
      '"Black Friday" load\ntime, "cpu" ,memory,\n0, "0,5" ,1Mi\n# "the peak\n90,1.25,1.5Gi\n',
      "time (min),cpu (m),memory (Gi)\n0E+00,5.0E+02,9.765625E-04\n1.5E+00,1.25e3,1.5\n",
      "```csv\ntime,cpu,memory\n-,m,Mi\n0E+00,500,1\n9.0E+01,1250,1536\n```\n",
      "time,cpu （m）,memory\n０,５００,1Mi\n９０,１２５０,1.5Gi\n",
      "# a comment\nmemory, seconds, cpu\n1048576, 0, .5\n# another\n1.610.612.736, 90, 1250m\n",
    ]
  ) assertEquals(parseCurve(text), CLEAN, text);
});

Deno.test("an empty cell changes nothing, and other columns are left out with a warning", () => {
  const warnings: string[] = [];
  const curve = parseCurve('time,cpu,note\n0,1,"a,\n""b"""\n5m,,\n1h,2', {
    warn: (text) => warnings.push(text),
  });
  assertEquals(curve.get("cpu"), [{ time: 0, amount: 1000 }, { time: 3600, amount: 2000 }]);
  assertEquals(warnings, ['the column "note" is ignored']);
});

Deno.test("a faulty or ambiguous curve is refused with its line", () => {
  for (
    const [text, message] of [
      ["", "1: no header"],
      ["0,1\n60,2", "1: no header"],
      ["0,1\ntime,cpu\n60,2", "1: this row stands above the header"],
      ["\ntime,cpu\n", "2: no row below the header holds a load"],
      ["time,cpu,memroy\n0,1,1Gi", '1: the column "memroy" is unknown: did you mean "memory"?'],
      ["time,cpu,CPU\n0,1,1", '1: the column "CPU" repeats "cpu"'],
      ["time,cpu (%)\n0,1", '1: the column "cpu (%)" has an unknown unit'],
      ["time,cpu\n0,1\n\n60,-2", '4: cpu: "-2" is negative'],
      ['time,cpu,note\n0,1,"a\nb"\n60,-2', '4: cpu: "-2" is negative'],
      ["time,cpu\n-5,1", '2: time: "-5" is negative'],
      ["time,cpu\n2m,1\n60,2", "3: time: 1m0s does not come after the row before, at 2m0s"],
      ["time,cpu\n0,1\n0,2", "3: time: 0s does not come after"],
      ["time,cpu\n0,1\n#REF!,2", '3: time: "#REF!" is no time'],
      ["time,cpu\n,1", "2: time: the cell is empty"],
      ["time,cpu\n1:30,1", '2: time: "1:30" is ambiguous: write 1:30:00 for hours, or 0:01:30 for minutes'],
      ["time,cpu\n2025-01-01,1", '2: time: "2025-01-01" is no time since the start'],
      ["time,cpu\n0,lots", '2: cpu: Cannot parse quantity "lots"'],
      ["time,cpu\n0,-", '2: cpu: Cannot parse quantity "-"'],
      ['time,cpu\n0,"1', "2: cpu: Cannot parse quantity"],
      ["time,cpu\n0,0,5", "2: the header has 2 cells, and this row 3"],
      ["time,cpu,memory\n0,1", "2: the header has 3 cells, and this row 2"],
      ["time;cpu\n0;1,500", '2: cpu: "1,500" is ambiguous: write 1500 or 1.5000'],
      ["time;cpu\n1.200;1", '2: time: "1.200" is ambiguous'],
      ["time,memory\n0,300", "2: memory: 300 would be bytes"],
      ["time,memory\n0,300m", '2: memory: "300m" counts thousandths of a byte'],
    ]
  ) assertThrows(() => parseCurve(text, { file: "day.csv" }), InputError, `day.csv:${message}`);
});
