/** The site, as a reader uses it. */
import { existsSync } from "node:fs";
import { lessons } from "../../lessons/index.ts";
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "../../lib/dev_deps.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { runLesson } from "../../lib/lesson/run.ts";
import { sitePath } from "../../tools/site/paths.ts";
import { BUDGET, ENGINE, fetchedToOpen, gzippedSize, heaviestPage } from "../../tools/site/sizes.ts";
import { podlab } from "../process.ts";
import { DESKTOP, edit, holdEngine, idle, openSite, type Page, PHONE, type Site, type } from "./chromium.ts";

const SELECTORS = "lessons/04-node-selector.html";
const MARKUP = '<img src="x" onerror="alert(1)"><b id="injected">';
/** The label and the name are refused and quoted in findings. The scheduler's name reaches the map. */
const MARKED_UP = JSON.stringify({
  apiVersion: "v1",
  kind: "List",
  items: [
    { name: "labelled", labels: { app: MARKUP } },
    { name: MARKUP },
    { name: "picky", scheduler: MARKUP },
  ].map(({ name, labels, scheduler }) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, labels },
    spec: { schedulerName: scheduler, containers: [{ name: "app", image: "nginx" }] },
  })),
});

async function runStep(page: Page, index: number): Promise<string> {
  const step = page.locator(".step").nth(index);
  await step.locator(await step.locator(".skip").isVisible() ? ".skip" : ".run").click();
  await idle(page);
  return await step.textContent() ?? "";
}

async function check(page: Page, manifests: string, nodes = ""): Promise<void> {
  await idle(page);
  await edit(page.locator("#manifests"), manifests);
  await page.fill("#nodes", nodes);
  await page.press(".cm-content", "Control+Enter");
  await idle(page);
}

async function assertStaysText(page: Page, selector: string): Promise<void> {
  assertStringIncludes(await page.locator(selector).textContent() ?? "", "<img src=");
  assertEquals(await page.locator('#injected, img[src="x"]').count(), 0);
}

/** All that the engine has a say in. */
function shownBy(page: Page): Promise<string[]> {
  return page.locator("#map svg, #curves, #age, #summary, #verdict, #report, .step")
    .evaluateAll((all) => all.map((element) => element.outerHTML));
}

const JOURNEYS: Record<string, (site: Site) => Promise<void>> = {
  "a step shows nothing until it is run, and an edit changes a placement": ({ visit }) =>
    visit(SELECTORS, async (page) => {
      await idle(page);
      assertEquals((await page.locator(".step .output").allTextContents()).join(""), "");
      assertMatch(await runStep(page, 1), /Running +kube-node2/);
      const editor = page.locator('[data-name="render.yaml"] textarea');
      const original = await editor.inputValue();
      await edit(editor, original.replace("gpu: highend", "gpu: lowend"));
      assertEquals((await runStep(page, 1)).match(/kube-node\d/g), ["kube-node1", "kube-node1"]);
      await page.click("#reset");
      await idle(page);
      assertEquals(await editor.inputValue(), original);
      assertEquals(await page.locator('[data-pod^="default/"]').count(), 0);
    }),

  "a page opens with what the build counts, within the budget, and with no engine": async (site) => {
    for (const path of [SELECTORS, "playground.html", "index.html", heaviestPage(site.folder).page]) {
      await site.visit(path, async (page) => {
        if (await page.locator(".file").count() > 0) {
          await page.locator(".file").first().scrollIntoViewIfNeeded();
        }
        if (await page.locator(".file").count() > 0) await page.locator(".cm-content").first().waitFor();
        await page.waitForLoadState("networkidle");
        assertEquals(new Set(site.requests), fetchedToOpen(site.folder, path));
        assertFalse(site.requests.includes(ENGINE));
        assert(gzippedSize(site.folder, new Set(site.requests)) <= BUDGET, `${path} is over the budget`);
      });
    }
  },

  "a page opens showing what the engine would": async ({ visit }) => {
    for (const path of [SELECTORS, "playground.html"]) {
      for (const viewport of [DESKTOP, PHONE]) {
        await visit(path, async (page) => {
          assertEquals(await page.locator("#map svg").count(), 1);
          const built = await shownBy(page);
          await page.click("#reset");
          await idle(page);
          assertEquals(await shownBy(page), built);
        }, viewport);
      }
    }
  },

  "a pod of the opening map says why it is there": ({ visit }) =>
    visit("playground.html", async (page) => {
      const pod = page.locator("[data-pod]").last();
      const name = (await pod.getAttribute("data-pod"))!.split("/")[1];
      await pod.click();
      assertStringIncludes(await page.locator("#why[open] pre").textContent() ?? "", `pod/${name} is `);
    }),

  "focus fetches the engine, and what is typed meanwhile runs in order": ({ visit }) =>
    visit(SELECTORS, async (page) => {
      const release = await holdEngine(page);
      await page.focus("#prompt");
      await page.getByText("Loading the engine").waitFor();
      await page.keyboard.type("cat > note <<E\nkept\nE\ncat note\necho unsent");
      release("continue");
      await idle(page);
      assertEquals(await page.locator("#log .output").allTextContents(), ["kept\n"]);
      assertEquals(await page.inputValue("#prompt"), "echo unsent");
      assertEquals(await page.textContent("#engine span"), "");
    }),

  "a check during the fetch takes the edits, and does not start the fetch again": ({ visit, requests }) =>
    visit("playground.html", async (page) => {
      const release = await holdEngine(page);
      await edit(page.locator("#manifests"), (await page.inputValue("#manifests")).replace("1500m", "1"));
      await page.press(".cm-content", "Control+Enter");
      release("continue");
      await idle(page);
      assertEquals(await page.textContent("#verdict"), "The check passes");
      assertEquals(requests.filter((path) => path === ENGINE).length, 1);
    }),

  "a reader who scrolls on during the fetch stays there": ({ visit }) =>
    visit(SELECTORS, async (page) => {
      const release = await holdEngine(page);
      await page.locator(".run").nth(1).click();
      await page.locator("h1").scrollIntoViewIfNeeded();
      release("continue");
      await idle(page);
      assert((await page.locator("h1").boundingBox())!.y >= 0);
    }),

  "a failed fetch says so, and another try runs what was waiting": async ({ visit }) => {
    for (const retry of ["#engine button", ".run >> nth=3"]) {
      await visit(SELECTORS, async (page) => {
        const release = await holdEngine(page);
        const editor = page.locator('[data-name="render.yaml"] textarea');
        await edit(editor, (await editor.inputValue()).replace("gpu: highend", "gpu: lowend"));
        await page.locator(".run").nth(1).click();
        release("abort");
        await page.getByText("The engine could not be fetched").waitFor();
        await page.click(retry);
        await idle(page);
        assertMatch(await page.locator(".step").nth(1).textContent() ?? "", /Running +kube-node1/);
        assertFalse(await page.isVisible("#engine button"));
      }, PHONE);
    }
  },

  "help, completion and a call through a variable work as a reader's first act": async (
    { visit },
  ) => {
    await visit(SELECTORS, async (page) => assertMatch(await type(page, "kubectl --help"), /api-resources/));
    await visit(SELECTORS, async (page) => assertMatch(await type(page, "k=kubectl; $k version"), /v1\.34/));
    await visit(SELECTORS, async (page) => {
      await page.fill("#prompt", "kubectl annot");
      await page.press("#prompt", "Tab");
      for (let tries = 0; tries < 500 && await page.inputValue("#prompt") === "kubectl annot"; tries++) {
        await page.waitForTimeout(20);
      }
      assertEquals(await page.inputValue("#prompt"), "kubectl annotate ");
    });
  },

  "a typed command changes the map, and its pod's why opens by keyboard": ({ visit }) =>
    visit(SELECTORS, async (page) => {
      assertEquals(await type(page, "kubectl run web --image=nginx"), "pod/web created\n");
      await page.keyboard.press("ArrowUp");
      assertEquals(await page.inputValue("#prompt"), "kubectl run web --image=nginx");
      await page.keyboard.press("ArrowDown");
      await page.locator("[data-sleep]").last().focus();
      await page.keyboard.press("Tab");
      const pods = await page.locator("[data-pod]").evaluateAll((all) => all.map((pod) => pod.dataset.pod));
      for (let at = 0; at < pods.indexOf("default/web"); at++) await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
      assertStringIncludes(await page.locator("#why[open] pre").textContent() ?? "", "pod/web is Running on");
      await page.keyboard.press("Escape");
      assertEquals(await page.locator("[data-pod]:focus").getAttribute("data-pod"), "default/web");
    }),

  "the clock draws an autoscaler's curve in the playground": ({ visit }) =>
    visit("playground.html", async (page) => {
      await idle(page);
      assertEquals(await page.textContent("#verdict"), "Something does not run");
      await type(page, "kubectl autoscale deployment web --max=4 --cpu=50%; podlab load deploy/web --cpu 3");
      await page.click('[data-sleep="300"]');
      await idle(page);
      assertEquals(await page.textContent("#age"), "5m");
      assertStringIncludes(await page.locator("#curves svg").textContent() ?? "", "hpa/web scales");
      assertEquals(await type(page, "kubectl get deploy web -o jsonpath={.spec.replicas}"), "4");
    }),

  "long work can be stopped, and what came before it is kept": ({ visit }) =>
    visit(SELECTORS, async (page) => {
      await type(page, "kubectl run web --image=nginx");
      await page.fill("#prompt", `kubectl delete pod web; echo ${"a".repeat(60)}b | grep -E '^(a+)+$'`);
      await page.press("#prompt", "Enter");
      await page.click("#stop");
      await idle(page);
      assertEquals(await type(page, "kubectl get pods -o name"), "pod/web\n");
    }),

  "markup stays text in the page and in its map": ({ visit }) =>
    visit("playground.html", async (page) => {
      await check(page, MARKED_UP, "1x2cpu/4Gi");
      await assertStaysText(page, "#report");
      await type(page, `kubectl label node node-1 'app=${MARKUP}'`);
      await assertStaysText(page, "#log > .output:last-child");
      await assertStaysText(page, "#map svg");
    }),

  "markup stays text in the report of check --html": async ({ folder, visit }) => {
    await podlab(["check", "-", "--html", `${folder}/report.html`], { stdin: MARKED_UP });
    await visit("report.html", (page) => assertStaysText(page, "body"));
  },

  "at phone width nothing overflows, and the cluster is a drawer": ({ visit }) =>
    visit(SELECTORS, async (page) => {
      await runStep(page, 3);
      assertEquals(await page.locator("html").evaluate((root) => root.scrollWidth), PHONE.width);
      assertFalse(await page.isVisible("#map"));
      await page.click("#toggle");
      await page.locator('[data-pod^="default/"]').first().click();
      assertStringIncludes(await page.locator("#why[open] pre").textContent() ?? "", "is Running on");
    }, PHONE),

  "every link of the lessons leads to a page, and to its anchor": async ({ folder }) => {
    for (const path of ["index.html", ...lessons.map(({ file }) => sitePath(file))]) {
      const html = await Deno.readTextFile(`${folder}/${path}`);
      for (const [, link] of html.matchAll(/<(?:a|img) [^>]*?(?:href|src)="(?!https:)([^"]*)"/g)) {
        const target = new URL(link, `file://${folder}/${path}`);
        assert(existsSync(target), `${path} links to ${link}`);
        if (target.hash) {
          assertMatch(await Deno.readTextFile(target), RegExp(`(name|id)="${target.hash.slice(1)}"`));
        }
      }
    }
  },
};

function runsAsUnderDeno({ visit }: Site, file: string, text: string): Promise<void> {
  return visit(sitePath(file), async (page) => {
    // The last step is often a folded solution.
    await page.locator(".run").last().dispatchEvent("click");
    await page.locator(".step .skip").evaluateAll((all) =>
      all.forEach((skip) => (skip as HTMLElement).click())
    );
    const expected = [...runLesson(parseLesson(text, file)).values()].map((lines) => lines.join("\n"));
    await idle(page);
    assertEquals(await page.textContent("#log"), "");
    const captions = await page.locator(".picture").evaluateAll((all) =>
      all.map(({ dataset, textContent }) => dataset.caption === textContent)
    );
    assertFalse(captions.includes(false), "a picture differs from the lesson's");
    const outputs = await page.locator(".step.done .output").allTextContents();
    assertEquals(outputs.map((output) => output.replace(/\n$/, "").replace(/[ \t]+$/gm, "")), expected);
    for (const verdict of ["Solved.", "Not solved yet."]) {
      await page.locator("#challenge-judge").dispatchEvent("click");
      await idle(page);
      assertEquals(await page.textContent("#challenge-status"), verdict);
      await page.locator("#challenge-start").dispatchEvent("click");
    }
    await idle(page);
  });
}

// Playwright leaves timers of its own behind.
Deno.test("the site", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  const site = await openSite();
  try {
    for (const [name, journey] of Object.entries(JOURNEYS)) await test.step(name, () => journey(site));
    for (const { file, text } of lessons) {
      await test.step(`${file} prints what it does under Deno`, () => runsAsUnderDeno(site, file, text));
    }
  } finally {
    await site.close();
  }
});
