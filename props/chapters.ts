/** Reads the book for tools. Outside `deno test`, importing a chapter registers its claims and runs none. */
import { type Claim, claims } from "./law.ts";

const LAWS_FOLDER = new URL("laws/", import.meta.url);

export function chapterFiles(): string[] {
  return Array.from(Deno.readDirSync(LAWS_FOLDER), ({ name }) => name)
    .filter((name) => name.endsWith("_test.ts")).sort();
}

/** A module is evaluated once, so ask for each chapter once, and for one at a time. */
export async function claimsOf(chapter: string): Promise<Claim[]> {
  const before = claims.length;
  await import(new URL(chapter, LAWS_FOLDER).href);
  return claims.slice(before);
}
