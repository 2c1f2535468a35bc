/**
 * Tries the named chapters on the cases of `deno test`, and prints the first claim that fails.
 * It does not ask what the generators reach: only a wrong answer catches a fault.
 */
import { claimsOf } from "../../props/chapters.ts";
import { FIXED_SEED } from "../../props/law.ts";

/** Differs from Deno's own 1, so that a mutant which does not even load is not taken for caught. */
export const EXIT_CAUGHT = 3;

async function judge(chapters: string[]): Promise<number> {
  for (const chapter of chapters) {
    for (const { check, runs, says } of await claimsOf(chapter)) {
      try {
        await check({ seed: FIXED_SEED, runs, shrink: false });
      } catch {
        console.log(`${chapter}: ${says}`);
        return EXIT_CAUGHT;
      }
    }
  }
  return 0;
}

if (import.meta.main) Deno.exit(await judge(Deno.args));
