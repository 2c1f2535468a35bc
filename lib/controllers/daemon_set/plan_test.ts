import type { Pod } from "../../api/types.ts";
import { mix } from "../../base/hash.ts";
import { assertEquals } from "../../dev_deps.ts";
import { Checklist } from "../shared/checklist.ts";
import { planCoverage, planUpdate, type Rollout, type Site } from "./plan.ts";
import { isRestless, sitesInPlay } from "./sites.ts";

const isUpdated = (pod: Pod): boolean => pod.metadata.name.includes("new");
const isAvailable = (pod: Pod): boolean => pod.metadata.name.includes("up");

const USUAL = [["old up"], ["old up"], ["old up"], ["new up"]];
const TENANTS = [...USUAL, ...USUAL, [], ["old"], ["new"], ["old up", "new"], ["old up", "new up"]];

function siteFrom(node: string, draw: number): Site {
  const pods = TENANTS[draw % TENANTS.length].map((name) => ({ metadata: { name, uid: node } }) as Pod);
  const isWanted = draw % 7 > 0;
  const site = { node, isWanted, isAllowed: true, pods, isOccupied: pods.length > 0, hasFinishedPod: false };
  if (!isWanted || pods.length !== 1 || !isAvailable(pods[0])) return site;
  return { ...site, atRest: isUpdated(pods[0]) ? "updated" : "outdated" };
}

Deno.test("the sites in play give the plan that all sites would", () => {
  for (let seed = 0; seed < 300; seed++) {
    const sites = Array.from({ length: 12 }, (_, i) => siteFrom(`n${i}`, mix(seed, i) >>> 0));
    const bound = 1 + seed % 5;
    const [surge, unavailable] = seed % 2 === 0 ? [bound, 0] : [0, bound];
    const rollout: Rollout = { surge, unavailable, isUpdated, isAvailable };
    const restless = new Set(sites.flatMap((site, position) => isRestless(site) ? [position] : []));
    const inPlay = sitesInPlay({ sites, restless, outdated: new Checklist() }, bound);
    for (const plan of [planCoverage, planUpdate]) {
      assertEquals(plan(inPlay, rollout), plan(sites, rollout));
    }
  }
});
