/// <reference lib="dom" />
/** The editor, the prompt and the layout, by keyboard and at the narrowest width. */
import { readdirSync } from "node:fs";
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "../../lib/dev_deps.ts";
import { EDITOR } from "../../tools/site/sizes.ts";
import { edit, holdEngine, idle, NARROW, openSite, type Page, type Site, type } from "./chromium.ts";
import { faintColours, layoutFaults } from "./measures.ts";

const LESSON = "lessons/04-node-selector.html";
const POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n    - name: app\n";

async function copied(page: Page, button: string): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator(button).first().click();
  await page.locator(button, { hasText: "Copied" }).waitFor();
  return await page.evaluate(() => navigator.clipboard.readText());
}

const JOURNEYS: Record<string, (site: Site) => Promise<void>> = {
  "the editor shows a finding under its line, undoes, and lets Tab out": ({ visit }) =>
    visit("playground.html", async (page) => {
      const faulty = `${POD}      image: "nginx\n${"# more\n".repeat(200)}`;
      await edit(page.locator("#manifests"), faulty);
      await page.keyboard.press("Control+Enter");
      assertEquals(await page.locator(".cm-line.found.error").textContent(), '      image: "nginx');
      assertMatch(await page.locator(".finding").textContent() ?? "", /quot/);
      await page.click(".cm-line.found");
      await page.keyboard.type("#");
      assertEquals(await page.locator(".finding").count(), 0);
      await page.keyboard.press("Control+z");
      assertEquals(await page.inputValue("#manifests"), faulty);
      await page.keyboard.press("Tab");
      assertEquals(await page.locator(".editor:focus-within").count(), 0);
    }),

  "the textarea serves while the editor cannot be fetched, and hands over its text": ({ visit }) =>
    visit("index.html", async (page) => {
      await page.context().route(
        `**/${EDITOR}*`,
        (route) => route.fulfill({ contentType: "text/javascript", body: "{" }),
      );
      await page.getByRole("link", { name: "Open the playground" }).click();
      await page.fill("#manifests", `${POD}      image: nginx\n`);
      await page.press("#manifests", "Control+Enter");
      await page.locator("#verdict.good").waitFor();
      assertEquals(await page.locator(".editor").count(), 0);
      await page.context().unrouteAll();
      await page.focus("#nodes");
      await page.focus("#manifests");
      assertStringIncludes(await page.locator(".cm-content:focus").textContent() ?? "", "name: a");
    }),

  "Copy gives a file, and commands without their output": async ({ visit }) => {
    await visit(LESSON, async (page) => {
      assertMatch(await copied(page, ".file .copy"), /^apiVersion[^]*image: nginx\n$/m);
      assertMatch(
        await copied(page, ".step .copy"),
        /^kubectl label.*\nkubectl label.*\nkubectl get nodes -L gpu$/,
      );
    });
    await visit("docs/guides/gate-a-pull-request.html", async (page) => {
      const commands = await page.locator(".code:has(.output)").first().locator(".command").allTextContents();
      assertMatch(commands[0], /^podlab /);
      assertEquals(await copied(page, ".code:has(.output) .copy"), commands.join("\n"));
    });
  },

  "a stray quote asks for more, and each way out leaves a working prompt": ({ visit }) =>
    visit(LESSON, async (page) => {
      await page.keyboard.press("Tab");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      const cancel = page.getByRole("button", { name: "Cancel" });
      for (const leave of ["Escape", "Control+c", cancel]) {
        await page.keyboard.type("echo it's\n");
        assertEquals(await page.textContent("#sign"), ">");
        await (typeof leave === "string" ? page.keyboard.press(leave) : leave.click());
        assertEquals([await page.textContent("#sign"), await page.inputValue("#prompt")], ["$", ""]);
      }
      await page.keyboard.press("ArrowUp");
      await page.keyboard.type("\nopen'\n");
      assertEquals(await page.locator("#log .output").textContent(), "its\nopen\n");
      await page.keyboard.type("clear\n");
      await page.locator("#log:empty").waitFor({ state: "attached" });
    }, NARROW),

  "sentences wrap, tables scroll in their own box, and no control is covered": ({ visit }) =>
    visit("playground.html", async (page) => {
      const release = await holdEngine(page);
      await page.click("#toggle");
      await page.locator("#prompt").pressSequentially("echo '\n\n\n\n\n\n");
      release("abort");
      await page.getByRole("button", { name: "Try again" }).waitFor();
      assertEquals(await page.evaluate(layoutFaults), []);
      await page.click("#engine button");
      const scrolls = (): Promise<boolean> =>
        page.locator("#log .output").last().evaluate((box) => box.scrollWidth > box.clientWidth);
      await type(page, `echo ${"a long sentence ".repeat(9)}`);
      assertFalse(await scrolls());
      await type(page, "kubectl get pods -o wide");
      assert(await scrolls());
      assertEquals(await page.evaluate(layoutFaults), []);
    }, NARROW),

  "a plot stays whole above a long log": ({ visit }) =>
    visit("playground.html", async (page) => {
      await type(
        page,
        "kubectl autoscale deploy web --max=4 --cpu=50%; podlab load deploy/web --cpu 3; sleep 99",
      );
      await type(page, "kubectl describe nodes");
      const { y, height } = (await page.locator("#curves svg").boundingBox())!;
      assert(y + height <= (await page.locator("#terminal").boundingBox())!.y + 1);
    }),

  "each kind of page fits the narrowest screen": async ({ visit }) => {
    for (
      const path of ["index.html", "docs/reference/commands.html", "lessons/12-who-is-evicted-first.html"]
    ) {
      await visit(path, async (page) => {
        if (path.startsWith("lessons")) {
          await page.locator(".run").first().click();
          await idle(page);
        }
        assertEquals(await page.evaluate(layoutFaults), [], path);
      }, NARROW);
    }
  },

  "text has contrast in both themes": ({ visit }) =>
    visit("index.html", async (page) => {
      for (const colorScheme of ["dark", "light"] as const) {
        await page.emulateMedia({ colorScheme });
        assertEquals(await page.evaluate(faintColours), [], colorScheme);
      }
    }),

  "the front page lists every lesson, and asks for no clone": ({ visit, folder }) =>
    visit("index.html", async (page) => {
      const count = readdirSync(`${folder}/lessons`).filter((name) => /^\d+-.*\.html$/.test(name)).length;
      assertEquals(await page.locator(".chapters td:first-child a").count(), count);
      assertFalse(/deno|repository/i.test(await page.locator("main").innerText()));
    }),
};

// Playwright leaves timers of its own behind.
Deno.test("the site's look", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  const site = await openSite();
  try {
    for (const [name, journey] of Object.entries(JOURNEYS)) await test.step(name, () => journey(site));
  } finally {
    await site.close();
  }
});
