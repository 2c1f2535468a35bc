/** An installed package's types, as tsc sees them. */
import config from "../../deno.json" with { type: "json" };
import { COMPILERS } from "../../tools/npm/compilers.js";
import { execute, outputOf } from "../process.ts";

const everyExport = Object.keys(config.exports).map((key, index) =>
  `export * as entry${index} from "${config.name}${key.slice(1)}";`
);

/** An expected error that does not come is an error too, so a type that has become `any` fails. */
const PROGRAM = `${everyExport.join("\n")}
import { check, Cluster } from "${config.name}";
import { fc, pods } from "${config.name}/arbitraries";
import { qosClass } from "${config.name}/qos";
import { serve } from "${config.name}/serve";

export const url: string = (await serve(new Cluster({ seed: 1 }))).url;
export const name: string = fc.sample(pods())[0].metadata.name;
// @ts-expect-error
new Cluster({ seed: "one" });
// @ts-expect-error
check("").nonesuch;
// @ts-expect-error
qosClass(1);
// @ts-expect-error
fc.sample(pods())[0].nonesuch;
// @ts-expect-error
serve(new Cluster(), { port: "80" });
`;

export async function assertTypes(cwd: string): Promise<void> {
  await Deno.writeTextFile(`${cwd}/typed.mts`, PROGRAM);
  const tsc = ["--yes", "--prefer-offline", `--package=typescript@${COMPILERS.typescript}`, "tsc"];
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  await outputOf(execute("npx", [...tsc, ...flags, "typed.mts"], { cwd }));
}
