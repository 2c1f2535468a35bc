import { fc } from "../arbitraries.ts";
import { check } from "../mod.ts";
import blog from "./blog.yaml" with { type: "text" };

// What may vary: three or four nodes, each with 1 to 4 CPUs.
const shapes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 3, maxLength: 4 })
  .map((cpus) => cpus.map((cpu) => `1x${cpu}cpu/8Gi`).join(","));

// What must hold: every pod runs.
const fits = fc.property(shapes, (nodes) => check(blog, { nodes }).verdict === "ok");

const { counterexample } = fc.check(fits, { seed: 1 });
console.log(counterexample ? `It fails on ${counterexample}` : "It holds");
