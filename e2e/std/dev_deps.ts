/** What `deno task test:std` puts in the place of lib/dev_deps.ts. */
export * from "jsr:@std/assert@1";
export { describe, it } from "jsr:@std/testing@1/bdd";
export { fc } from "../../props/arbitraries/fast_check.ts";
