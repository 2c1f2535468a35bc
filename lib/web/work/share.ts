/** A state in a link's fragment: `#share=`, then its JSON, deflated, in base64url. */
import { type Fault, readState, write } from "./format.ts";
import { type State, withoutOutcomes } from "./model.ts";

export const SHARE_MARK = "#share=";
/** Browsers take more, but many programs that carry links do not. */
export const MOST_LINK_CHARACTERS = 32_000;
const MOST_BYTES = 2_000_000;

/** Gives nothing for a state that is too large. */
export async function fragmentOf({ edits, log }: State): Promise<string | undefined> {
  const json = new Blob([write({ edits, log: withoutOutcomes(log) })]);
  if (json.size > MOST_BYTES) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate")))
    .arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = SHARE_MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return fragment.length <= MOST_LINK_CHARACTERS ? fragment : undefined;
}

export async function stateIn(fragment: string): Promise<State | Fault> {
  if (fragment.length > MOST_LINK_CHARACTERS) return "damaged";
  try {
    const base64 = fragment.slice(SHARE_MARK.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const json = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).blob();
    return json.size > MOST_BYTES ? "damaged" : readState(await json.text());
  } catch {
    return "damaged";
  }
}
