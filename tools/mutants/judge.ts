/**
 * Tries the named chapters on the cases of `deno test`, and prints the first claim that fails.
 * It does not ask what the generators reach: only a wrong answer catches a fault.
 */
import { AssertionError } from "../../lib/dev_deps.ts";
import { claimsOf } from "../../props/chapters.ts";
import { type Claim, FIXED_SEED } from "../../props/law.ts";

/** Differs from Deno's own 1, so that a mutant which does not even load is not taken for caught. */
export const EXIT_CAUGHT = 3;

export interface Finding {
  result: "caught" | "crashed";
  detail: string;
}

/** A crash shows nothing about a law, so the search for a failed assertion goes on past it. */
export async function judge(claims: AsyncIterable<Claim> | Claim[]): Promise<Finding | undefined> {
  let crash: Finding | undefined;
  for await (const { check, runs, says } of claims) {
    try {
      await check({ seed: FIXED_SEED, runs, shrink: false });
    } catch (error) {
      const cause = error instanceof Error ? error.cause ?? error : error;
      if (cause instanceof AssertionError) return { result: "caught", detail: says };
      crash ??= { result: "crashed", detail: `${says} ${cause}` };
    }
  }
  return crash;
}

async function* claimsIn(chapters: string[]): AsyncIterable<Claim> {
  for (const chapter of chapters) {
    for (const claim of await claimsOf(chapter)) yield { ...claim, says: `${chapter}: ${claim.says}` };
  }
}

if (import.meta.main) {
  const finding = await judge(claimsIn(Deno.args));
  if (finding === undefined) Deno.exit(0);
  const isCaught = finding.result === "caught";
  (isCaught ? console.log : console.error)(finding.detail);
  Deno.exit(isCaught ? EXIT_CAUGHT : 1);
}
