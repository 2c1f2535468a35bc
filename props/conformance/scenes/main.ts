/** Prints what stands in for each scene that a lesson's replay leaves out, and the tally for ../README.md. */
import { tally } from "./coverage.ts";
import { COVERS, SCENES } from "./covers.ts";

for (const { name } of SCENES.filter(({ needs }) => needs.length > 0)) {
  const covers = COVERS.filter(({ scene }) => scene === name).map(({ means, by }) => `${means} ${by}`);
  console.log(`${name}: ${covers.join(", ") || "nothing"}`);
}
console.log("\n| Compared by | Scenes | Commands that need a kubelet | Commands that need time |");
console.log("| --- | --- | --- | --- |");
for (const row of tally(SCENES, COVERS)) console.log(`| ${row.join(" | ")} |`);
