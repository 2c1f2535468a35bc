/** The live map of a served cluster. */
import { assertEquals, assertFalse } from "../../lib/dev_deps.ts";
import { Cluster } from "../../mod.ts";
import { serve } from "../../serve.ts";
import { launch, PHONE } from "./chromium.ts";

Deno.test("the live map follows the cluster, and keeps its key to itself", async () => {
  const cluster = new Cluster();
  await using server = await serve(cluster);
  await using browser = await launch();
  const page = await browser.newPage({ viewport: PHONE });
  const { origin, hash } = new URL(server.mapUrl);
  await page.goto(origin);
  await page.getByText("Open the whole address").waitFor();
  assertEquals(await page.locator("svg").count(), 0);

  const faults: string[] = [];
  page.on("request", (request) => void (request.url().includes(hash.slice(1)) && faults.push(request.url())));
  page.on("pageerror", ({ message }) => faults.push(message));
  await page.goto(server.mapUrl);
  await page.getByText("Live", { exact: true }).waitFor();
  assertEquals(page.url(), `${origin}/`);
  await page.reload();
  cluster.apply({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "marked" },
    spec: { schedulerName: "<img>", containers: [{ name: "app", image: "nginx" }] },
  });
  await page.locator("svg text", { hasText: "<img>" }).waitFor();
  assertEquals(await page.locator("img").count(), 0);
  assertFalse(await page.evaluate("document.documentElement.scrollWidth > innerWidth"));
  await server.close();
  await page.getByText("The server has stopped.").waitFor();
  assertEquals(faults, []);
});
