import { assertEquals } from "../../dev_deps.ts";
import { formatAge } from "./age.ts";

Deno.test("an age loses its finer unit as it grows", () => {
  assertEquals(
    [-2, -1, 119, 120, 599, 601, 10_799, 10_860, 28_860, 176_400, 694_800, 63_158_400].map(formatAge).join(
      " ",
    ),
    "<invalid> 0s 119s 2m 9m59s 10m 179m 3h1m 8h 2d1h 8d 2y1d",
  );
});
