/** The live map. The page holds nothing of the cluster, and fetches each picture with the key in its URL. */
import { createHash } from "node:crypto";
import { clusterMap } from "../../advice/cluster_map.ts";
import { timestamp } from "../../base/time.ts";
import { REPORT_STYLE } from "../../view/html/style.ts";
import { mapSvg } from "../../view/pictures/map_svg.ts";
import type { World } from "../../world/world.ts";
import { PICTURE_PATH } from "./wire.ts";

/** A fragment is sent to no server. The script moves it out of the address bar, to where only this tab sees it. */
const SCRIPT = `
const [state, time, map] = ["state", "time", "map"].map((id) => document.getElementById(id));
function takeKey() {
  if (location.hash) sessionStorage.setItem("key", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
function say(tone, text) {
  state.className = tone;
  if (state.textContent !== text) state.textContent = text;
  map.classList.toggle("stale", tone !== "ok");
}
let drawn;
async function draw() {
  const query = matchMedia("(max-width: 44rem)").matches ? "?narrow" : "";
  const headers = { Authorization: "Bearer " + sessionStorage.getItem("key") };
  const response = await fetch("${PICTURE_PATH}" + query, { headers });
  if (response.status === 401) return say("error", "Open the whole address that podlab serve printed.");
  if (!response.ok) return say("error", "The map could not be drawn.");
  const { svg, now } = await response.json();
  if (svg !== drawn) map.innerHTML = drawn = svg;
  time.textContent = "Cluster time " + now.replace("T", " ").replace("Z", " UTC");
  say("ok", "Live");
}
async function follow() {
  const start = performance.now();
  if (!document.hidden) await draw().catch(() => say("error", "The server has stopped."));
  // A large cluster takes long to draw, and its server has other work.
  setTimeout(follow, Math.max(1000, 5 * (performance.now() - start)));
}
addEventListener("hashchange", takeKey);
takeKey();
follow();
`;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>podlab serve</title>
<link rel="icon" href="data:,">
<style>${REPORT_STYLE}
body { max-width: 808px }
header { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; margin-bottom: 1rem }
#time { margin-left: auto; font-variant-numeric: tabular-nums }
.stale { opacity: .5 }
@media (max-width: 44rem) { svg { width: min(100%, 24rem) } #time { width: 100% } }
</style>
<main>
<header><h1>podlab serve</h1><strong id="state" role="status"></strong><span id="time" class="aside"></span></header>
<noscript>The live map needs JavaScript.</noscript>
<div id="map"></div>
</main>
<script>${SCRIPT}</script>
</html>
`;

const HEADERS = {
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Content-Security-Policy": [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
};

export function answerPage(): Response {
  return new Response(PAGE, { headers: { ...HEADERS, "Content-Type": "text/html; charset=utf-8" } });
}

export function answerPicture(world: World, query: URLSearchParams): Response {
  const svg = mapSvg(clusterMap(world, {}), query.has("narrow") ? { columns: 1 } : {});
  return Response.json({ svg, now: timestamp(world.now) }, { headers: HEADERS });
}
