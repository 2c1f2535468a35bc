import { InputError } from "../base/errors.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import {
  addQuantities,
  compareQuantities,
  formatQuantity,
  parseQuantity,
  roundUpToMilli,
  toMillis,
  toUnits,
  ZERO,
} from "./quantity.ts";

/** What Kubernetes 1.34.3 prints for each, as `written>printed`. */
const PRINTED =
  `0.5>500m 1.500>1.500 +1>+1 1000m>1 1024Mi>1Gi 1.5Gi>1536Mi 0.5Ki>512 1.1Ki>1126400m 129e6>129e6
  1e3>1e3 12e-1>1200e-3 1E3>1E3 1E>1E 1000k>1M 0.1n>1n 5.>5. .5>500m .>0 Mi>0 007>007 0Gi>0 1000Ki>1000Ki
  100Ei>9223372036854775807 1.0>1 8Ki>8Ki 1e0>1e0 0.001Ki>1024m`;

Deno.test("quantities print as Kubernetes prints them", () => {
  for (const [written, printed] of PRINTED.split(/\s+/).map((pair) => pair.split(">"))) {
    assertEquals(formatQuantity(parseQuantity(written)), printed, written);
  }
});

Deno.test("text that is no quantity is refused", () => {
  for (const text of ["1K", "1GB", "1e"]) {
    assertThrows(() => parseQuantity(text), InputError, "unknown suffix");
  }
  assertThrows(() => parseQuantity(""), InputError, "empty");
  assertThrows(() => parseQuantity("1e999999999"), InputError, "exponent");
});

Deno.test("sums are exact, and print in the format of their first term", () => {
  const sum = (...terms: string[]): string =>
    formatQuantity(terms.map(parseQuantity).reduce(addQuantities, ZERO));
  assertEquals([sum("0.1", "0.2"), sum("512Mi", "512Mi"), sum("1M", "1Mi")], ["300m", "1Gi", "2048576"]);
  assertEquals(compareQuantities(parseQuantity("1G"), parseQuantity("1Gi")), -1);
});

Deno.test("rounding goes up", () => {
  const tiny = parseQuantity("1100u");
  assertEquals([toMillis(tiny), toUnits(tiny), formatQuantity(roundUpToMilli(tiny))], [2, 1, "2m"]);
});
