/**
 * The compilers are no devDependencies, because `npm pack` and `npm install -g` would not install them, and
 * Deno would lock and fetch them.
 */
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

export const COMPILERS = { esbuild: "0.28.2", typescript: "7.1.2" };

/** The npm that runs the build passes its own settings down, so these undo those that would do harm. */
const INSTALL =
  "npm install --prefix . --global=false --location=project --dry-run=false --include=optional " +
  "--package-lock-only=false --ignore-scripts --prefer-offline --no-audit --no-fund";

/** Gives esbuild's API and the path of tsc. */
export function installCompilers(folder) {
  const manifest = join(folder, "package.json");
  writeFileSync(manifest, JSON.stringify({ dependencies: COMPILERS }));
  execSync(INSTALL, { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  return {
    esbuild: createRequire(manifest)("esbuild"),
    tsc: join(folder, "node_modules/typescript/bin/tsc"),
  };
}
