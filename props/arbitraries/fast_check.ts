/** Apart from lib/dev_deps.ts, so that the published arbitraries do not load a test runner. */
export { default as fc } from "npm:fast-check@4";
