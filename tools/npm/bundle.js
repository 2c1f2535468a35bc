/** The package's JavaScript. Its entries share chunks, so a class is the same whichever one it comes from. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bareSpecifier, ENTRIES, OUTPUT, ROOT } from "./project.js";

const denoImports = {
  name: "deno-imports",
  setup(build) {
    build.onResolve({ filter: /^npm:/ }, ({ path }) => ({ path: bareSpecifier(path), external: true }));
    build.onLoad(
      { filter: /./ },
      (file) => file.with.type === "text" ? { contents: readFileSync(file.path), loader: "text" } : undefined,
    );
  },
};

export function bundle(esbuild) {
  return esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: [...ENTRIES, join(ROOT, "lib/cli/main.ts")],
    outdir: OUTPUT,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    plugins: [denoImports],
    logLevel: "warning",
  });
}
