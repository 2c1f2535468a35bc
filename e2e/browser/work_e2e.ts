/** The site never loses or misreports a reader's work. */
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "../../lib/dev_deps.ts";
import link from "../../lib/web/work/samples/link-1.txt" with { type: "text" };
import { ENGINE } from "../../tools/site/sizes.ts";
import { edit, idle, openSite, type Page, type Site, type } from "./chromium.ts";

const LESSON = "lessons/04-node-selector.html";
const KEY = "podlab:04-node-selector";
const PLAYGROUND = "playground.html";
const RENDER = '[data-name="render.yaml"] textarea';
const PODS = "kubectl get pods -o name";

const pod = (name: string, cpu = "1"): string =>
  `apiVersion: v1\nkind: Pod\nmetadata: { name: ${name} }\n` +
  `spec: { containers: [{ name: app, image: nginx, resources: { requests: { cpu: ${cpu} } } }] }\n`;

async function press(page: Page, selector: string): Promise<void> {
  await page.click(selector);
  await idle(page);
}

const goBack = (page: Page): Promise<void> => press(page, "#notice >> text=Go back");
const said = async (page: Page, selector: string): Promise<string> => await page.textContent(selector) ?? "";

async function editToLowEnd(page: Page): Promise<string> {
  const text = (await page.inputValue(RENDER)).replace("gpu: highend", "gpu: lowend");
  await edit(page.locator(RENDER), text);
  return text;
}

async function check(page: Page, manifests: string): Promise<void> {
  await edit(page.locator("#manifests"), manifests);
  await press(page, "#playground .primary");
}

const JOURNEYS: Record<string, (site: Site) => Promise<void>> = {
  "typed work stays through a double click, and comes back after Run again": ({ visit }) =>
    visit(LESSON, async (page) => {
      await type(page, "kubectl run mine --image=nginx");
      await page.dblclick(".run");
      await idle(page);
      assertEquals(await type(page, PODS), "pod/mine\n");
      await press(page, ".run");
      assertEquals(await page.locator('[data-pod="default/mine"]').count(), 0);
      await goBack(page);
      assertEquals(await type(page, PODS), "pod/mine\n");
    }),

  "edits and progress outlast the next lesson and a reload, and Reset can be undone": ({ visit, requests }) =>
    visit(LESSON, async (page) => {
      const text = await editToLowEnd(page);
      await press(page, ".run >> nth=1");
      await page.fill("#prompt", "echo unsent");
      const assertKept = async (): Promise<void> => {
        await idle(page);
        assertEquals([await page.inputValue(RENDER), await page.inputValue("#prompt")], [
          text,
          "echo unsent",
        ]);
        assertMatch(await said(page, ".step >> nth=1"), /Running +kube-node1/);
        assertEquals(await page.locator('#map [data-pod^="default/"]').count(), 2);
      };
      await page.click("main a[href^='05-']");
      await page.waitForURL(/05-/);
      await page.goBack();
      await assertKept();
      requests.length = 0;
      await page.reload();
      await assertKept();
      assertFalse(requests.includes(ENGINE));
      await press(page, "#reset");
      assertEquals(await page.locator(".step.done").count(), 0);
      await page.reload();
      await page.click("#earlier-open");
      await press(page, "#earlier li button >> nth=0");
      await assertKept();
    }),

  "a prediction comes before the output, and the picture follows an edit": ({ visit }) =>
    visit(LESSON, async (page) => {
      await editToLowEnd(page);
      const step = page.locator(".step").nth(2);
      await press(page, ".run >> nth=2");
      assertEquals(await page.locator(".step.done").count(), 0);
      await press(page, ".run >> nth=3");
      assertEquals([await step.locator(".output").allTextContents(), await page.isVisible(".picture")], [[
        "",
        "",
      ], false]);
      await step.getByLabel("Your prediction").fill("on kube-node1");
      await page.keyboard.press("Enter");
      assertMatch(await step.textContent() ?? "", /You predicted: on kube-node1[^]*Running +kube-node1/);
      assertStringIncludes(await said(page, ".picture figcaption"), "It differs");
      const places = await page.locator('.picture [data-pod^="default/"]').allTextContents();
      assertEquals(places.length, 4);
    }),

  "a challenge is started, hinted at, judged, and remembered in the list": ({ visit }) =>
    visit("lessons/01-how-a-pod-reaches-a-node.html", async (page) => {
      await press(page, "#challenge-start");
      await press(page, "#challenge-hint");
      assertMatch(await said(page, "#challenge-box [aria-live]"), /^Not solved yet\.Not yet.*Hint 1/s);
      await type(page, "kubectl label node kube-node2 disk=ssd");
      assertStringIncludes(await said(page, "#challenge-status"), "Check again");
      await press(page, "#challenge-judge");
      assertEquals(await said(page, "#challenge-status"), "Solved.");
      await page.click(".brand");
      assertMatch(await said(page, "tr:has(.solved-mark)"), /1\. How a pod/);
      assertEquals(await page.locator(".solved-mark").count(), 1);
    }),

  "a paste outlasts a reload, an edit makes its verdict stale, and a fault is marked": ({ visit }) =>
    visit(PLAYGROUND, async (page) => {
      await check(page, pod("mine"));
      await page.reload();
      assertEquals([await page.inputValue("#manifests"), await said(page, "#verdict")], [
        pod("mine"),
        "The check passes",
      ]);
      await edit(page.locator("#manifests"), pod("mine", "lots"));
      assertEquals(await page.getAttribute("#verdict", "class"), "stale");
      await press(page, "#playground .primary");
      assertEquals(await said(page, "#verdict[aria-live]"), "The input has a fault");
      await page.locator(".finding.error", { hasText: "cpu" }).waitFor();
    }),

  "Check says that it starts over, with a way back, and Stop gives the earlier cluster": ({ visit }) =>
    visit(PLAYGROUND, async (page) => {
      await type(page, "kubectl create namespace mine");
      await page.dblclick("#playground .primary");
      await idle(page);
      assertStringIncludes(await said(page, "#notice"), "Check starts over");
      await goBack(page);
      await edit(
        page.locator("#manifests"),
        (await page.inputValue("#manifests")).replace(/replicas: \d+/, "replicas: 30000"),
      );
      await page.fill("#nodes", "2000x64cpu/256Gi");
      await page.click("#playground .primary");
      await page.locator("#progress", { hasText: /taken [\d,]+ steps/ }).waitFor();
      await press(page, "#stop");
      assertEquals(await type(page, "kubectl get namespace mine -o name"), "namespace/mine\n");
      assertEquals(await page.getAttribute("#verdict", "class"), "stale");
    }),

  "a blank file can be undone, and an earlier state deleted": ({ visit }) =>
    visit(PLAYGROUND, async (page) => {
      await edit(page.locator("#manifests"), pod("mine"));
      await press(page, "#blank");
      assertEquals(await page.inputValue("#manifests"), "");
      await goBack(page);
      assertEquals(await page.inputValue("#manifests"), pod("mine"));
      await page.click("#earlier-open");
      page.once("dialog", (dialog) => dialog.accept());
      await page.getByLabel("Delete: Before going back").click();
      assertEquals(await page.locator("#earlier li b").allTextContents(), ["Before the blank file"]);
    }),

  "Zones adds no nodes to those of the paste": ({ visit }) =>
    visit(PLAYGROUND, async (page) => {
      await page.fill("#zones", "2");
      const node =
        "apiVersion: v1\nkind: Node\nmetadata: { name: small }\nstatus: { capacity: { cpu: 1, memory: 1Gi, pods: 9 } }";
      await check(page, `${pod("big", "1500m")}---\n${node}`);
      assertEquals(await said(page, "#verdict"), "Something does not run");
      assertEquals(await type(page, "kubectl get nodes -o name"), "node/small\n");
    }),

  "a link carries the work, and opening one keeps the reader's own": ({ visit }) =>
    visit(PLAYGROUND, async (page) => {
      const address = page.url();
      await check(page, pod("mine"));
      await page.click("#share");
      await page.locator("#link").waitFor();
      const made = await page.inputValue("#link");
      await page.goto(address + link.trim());
      await page.locator("#log", { hasText: "pod/shared" }).waitFor();
      await goBack(page);
      assertEquals(await page.inputValue("#manifests"), pod("mine"));
      await page.goto(made.slice(0, -9));
      await page.getByText("This link is damaged").waitFor();
      await page.evaluate(() => localStorage.clear());
      await page.goto(new URL("index.html", address).href);
      await page.goto(made);
      await page.locator('[data-pod="default/mine"]').waitFor();
    }),

  "two tabs keep each other's work": ({ visit }) =>
    visit(PLAYGROUND, async (page) => {
      const other = await page.context().newPage();
      await other.goto(page.url());
      await edit(other.locator("#manifests"), pod("theirs"));
      await other.close();
      await edit(page.locator("#manifests"), pod("mine"));
      assertStringIncludes(await said(page, "#notice"), "Another tab");
      await page.click("#earlier-open");
      await press(page, "#earlier li button >> nth=0");
      assertEquals(await page.inputValue("#manifests"), pod("theirs"));
    }),

  "a changed lesson, unreadable work and full storage are all reported": ({ visit }) =>
    visit(LESSON, async (page) => {
      const reloadWith = async (stored: string): Promise<void> => {
        await page.goto(page.url());
        await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, stored]);
        await page.reload();
      };
      const text = await editToLowEnd(page);
      const saved = (await page.evaluate((key) => localStorage.getItem(key), KEY))!;
      await reloadWith(saved.replace('"edition":"', '"edition":"old'));
      assertStringIncludes(await said(page, "#notice"), "This lesson has changed");
      assertEquals(await page.inputValue(RENDER), text);
      await reloadWith('{"version":2}');
      assertStringIncludes(await said(page, "#trouble"), "A newer Podlab");
      await reloadWith(saved.slice(0, 50));
      assertStringIncludes(await said(page, "#trouble"), "cannot be read");
      await page.evaluate(() => {
        for (let size = 2 ** 23; size > 8; size /= 2) {
          try {
            localStorage.setItem(`filler ${size}`, "x".repeat(size));
          } catch { /* The next is smaller. */ }
        }
      });
      await editToLowEnd(page);
      assert((await said(page, "#trouble")).includes("storage is full"));
    }),
};

// Playwright leaves timers of its own behind.
Deno.test("the reader's work", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  const site = await openSite();
  try {
    for (const [name, journey] of Object.entries(JOURNEYS)) await test.step(name, () => journey(site));
  } finally {
    await site.close();
  }
});
