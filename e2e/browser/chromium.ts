/** The system's Chromium, and a fresh build of the site for it to visit. */
import { cpSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "npm:playwright-core@1";
import { assertEquals } from "../../lib/dev_deps.ts";
import { buildSite } from "../../tools/site/build.ts";
import { serveSite } from "../../tools/site/serve.ts";
import { ENGINE } from "../../tools/site/sizes.ts";

export type { Page };

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 375, height: 740 };
export const NARROW = { width: 320, height: 568 };

const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-quic",
  "--no-first-run",
  "--disable-component-update",
  "--disable-sync",
];

export interface Site {
  folder: string;
  /** The paths that the latest visit has asked for, in order. */
  requests: string[];
  /** Fails if the page logs an error, breaks its policy or asks for anything from another origin. */
  visit(path: string, use: (page: Page) => Promise<void>, viewport?: typeof DESKTOP): Promise<void>;
  close(): Promise<void>;
}

export function onPath(program: string): string | undefined {
  return (Deno.env.get("PATH") ?? "").split(delimiter)
    .map((folder) => join(folder, program)).find((path) => existsSync(path));
}

export function launch(): Promise<Browser> {
  const executablePath = onPath("chromium");
  if (!executablePath) throw new Error("There is no chromium on PATH. On Debian: apt-get install chromium");
  // Chromium's sandbox refuses to run as root.
  return chromium.launch({ executablePath, args: QUIET_FLAGS, chromiumSandbox: Deno.uid() !== 0 });
}

/** A folder of its own, with a copy of the build that PODLAB_SITE names, or else with a fresh one. */
export async function siteFolder(): Promise<string> {
  const folder = await Deno.makeTempDir({ prefix: "podlab-site-" });
  const built = Deno.env.get("PODLAB_SITE");
  if (built) cpSync(built, folder, { recursive: true });
  else await buildSite(folder);
  return folder;
}

export async function openSite(): Promise<Site> {
  const [browser, folder] = await Promise.all([launch(), siteFolder()]);
  const server = serveSite(folder, 0);
  const origin = `http://127.0.0.1:${server.addr.port}`;
  const context = await browser.newContext();
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const faults: string[] = [];
  const requests: string[] = [];
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.origin !== origin) faults.push(`asked for ${url}`);
    requests.push(url.pathname.slice(1));
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => void (message.type() === "error" && faults.push(message.text())));
  return {
    folder,
    requests,
    async visit(path, use, viewport = DESKTOP): Promise<void> {
      faults.length = 0;
      requests.length = 0;
      if (page.url().startsWith(origin)) await page.evaluate(() => localStorage.clear());
      await page.setViewportSize(viewport);
      await page.goto(`${origin}/${path}`);
      await use(page).finally(() => context.unrouteAll());
      assertEquals(faults, []);
    },
    async close(): Promise<void> {
      await browser.close();
      await server.shutdown();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

/** Holds back the next fetch of the engine. The result lets it go on, or makes it fail. */
export async function holdEngine(page: Page): Promise<(end: "continue" | "abort") => void> {
  const { promise, resolve } = Promise.withResolvers<"continue" | "abort">();
  await page.context().route(`**/${ENGINE}`, async (route) => route[await promise](), { times: 1 });
  return resolve;
}

/** Replaces a file's text as a reader does. `textarea` is the one that the editor stands in for. */
export async function edit(textarea: Locator, text: string): Promise<void> {
  const file = textarea.locator("..");
  await file.scrollIntoViewIfNeeded();
  await file.locator(".cm-content").press("Control+a");
  const { keyboard } = textarea.page();
  await (text === "" ? keyboard.press("Delete") : keyboard.insertText(text));
}

/** Waits until the engine has done all that was asked of it. */
export async function idle(page: Page): Promise<void> {
  await page.locator('#panel[aria-busy="false"]').waitFor({ state: "attached" });
}

/** Types a command at the prompt, and gives what the log then ends with. */
export async function type(page: Page, command: string): Promise<string> {
  const earlier = await page.locator("#log .command").count();
  await page.fill("#prompt", command);
  await page.press("#prompt", "Enter");
  await page.locator("#log .command").nth(earlier).waitFor();
  await idle(page);
  return await page.locator("#log > :last-child").textContent() ?? "";
}
