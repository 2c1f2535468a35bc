/** The package's types: the declarations of each export, and of all that those refer to. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import { bareSpecifier, ENTRIES, OUTPUT, ROOT } from "./project.js";

const IMPORT = /(?<=^(?:import|export|\}) .*from "|^import "|\bimport\(")[^"]+/gm;
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';

export function writeDeclarations(tsc, scratch) {
  const emitted = join(scratch, "types");
  const compilerOptions = {
    // Deno checks the types, and it alone can resolve every import.
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    allowImportingTsExtensions: true,
    strict: true,
    module: "preserve",
    target: "esnext",
    types: [],
    rootDir: ROOT,
    outDir: emitted,
  };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ENTRIES }));
  execFileSync(process.execPath, [tsc, "--project", scratch], { stdio: ["ignore", 2, 2] });

  const modules = new Set(ENTRIES.map((path) => relative(ROOT, path)));
  for (const module of modules) {
    const file = module.replace(/\.ts$/, ".d.ts");
    const text = readFileSync(join(emitted, file), "utf8").replace(IMPORT, (specifier) => {
      if (specifier.startsWith("npm:")) return bareSpecifier(specifier);
      if (specifier.startsWith(".")) modules.add(join(dirname(module), specifier));
      return specifier.replace(/\.ts$/, ".js");
    });
    mkdirSync(dirname(join(OUTPUT, file)), { recursive: true });
    writeFileSync(join(OUTPUT, file), text.includes("Symbol.asyncDispose") ? DISPOSABLE + text : text);
  }
}
