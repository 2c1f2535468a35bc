/**
 * Builds the npm package's code into build/, and its command into cli.js. npm runs this on Node.js before it
 * packs the project or installs it from git, so it is JavaScript.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundle } from "./bundle.js";
import { installCompilers } from "./compilers.js";
import { writeDeclarations } from "./declarations.js";
import { OUTPUT, ROOT } from "./project.js";

const COMMAND = `#!/usr/bin/env node
import { runProcess } from "./build/lib/cli/main.js";

await runProcess();
`;

const scratch = mkdtempSync(join(tmpdir(), "podlab-build-"));
try {
  const { esbuild, tsc } = installCompilers(scratch);
  rmSync(OUTPUT, { recursive: true, force: true });
  await bundle(esbuild);
  writeDeclarations(tsc, scratch);
  writeFileSync(join(ROOT, "cli.js"), COMMAND, { mode: 0o755 });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
