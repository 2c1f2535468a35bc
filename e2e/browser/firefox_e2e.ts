/// <reference lib="dom" />
/** A short visit in a second browser. */
import { assertEquals, assertStringIncludes } from "../../lib/dev_deps.ts";
import { serveSite } from "../../tools/site/serve.ts";
import { NARROW, siteFolder } from "./chromium.ts";
import { END, ENTER, ESCAPE, FIREFOX, type Tab, withFirefox } from "./firefox.ts";

async function journey({ faults, send, until, type }: Tab, origin: string): Promise<void> {
  await send("browsingContext.navigate", { url: `${origin}/playground.html`, wait: "complete" });
  await until(() => {
    const editor = document.querySelector(".editor")!.shadowRoot!;
    editor.querySelector<HTMLElement>(".cm-content")!.focus();
    return editor.activeElement !== null;
  });
  await type(`${END} typed here`);
  await until(() =>
    document.querySelector<HTMLTextAreaElement>("#manifests")!.value.includes(" typed here\n")
  );

  await until(() => (document.querySelector<HTMLElement>("#prompt")!.focus(), true));
  await type(`echo "stray${ENTER}`);
  await until(() => document.querySelector("#sign")!.textContent === ">");
  await type(`${ESCAPE}kubectl run extra --image=nginx; head -n 1 manifests.yaml${ENTER}`);
  const output = await until(() => document.querySelector("#log .output")?.textContent);
  assertStringIncludes(output, "pod/extra created\n");
  assertStringIncludes(output, " typed here\n");
  await until(() => document.querySelector("#map > div")!.shadowRoot!.innerHTML.includes("default/extra"));

  await send("browsingContext.setViewport", { viewport: NARROW });
  await until(() => innerWidth === 320 && document.documentElement.scrollWidth <= 320);
  assertEquals(faults, []);
}

Deno.test({
  name: FIREFOX
    ? "the editor, the prompt and the map work in Firefox"
    : "not run: there is no Firefox on PATH",
  ignore: !FIREFOX,
  sanitizeOps: false,
  sanitizeResources: false,
  async fn(): Promise<void> {
    const folder = await siteFolder();
    const server = serveSite(folder, 0);
    try {
      await withFirefox((tab) => journey(tab, `http://127.0.0.1:${server.addr.port}`));
    } finally {
      await server.shutdown();
      await Deno.remove(folder, { recursive: true });
    }
  },
});
