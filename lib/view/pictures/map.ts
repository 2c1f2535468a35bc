/** The map of a cluster, for a terminal of 80 columns. Colour only repeats what the characters say. */
import type { ClusterMap, MapNode, MapZone, Queue, Room } from "../../advice/cluster_map.ts";
import type { QosClass } from "../../api/types.ts";
import type { Colour, Span } from "../../base/colour.ts";
import { oneLine } from "../../base/log_text.ts";
import {
  backgroundName,
  barLength,
  classesIn,
  clip,
  counted,
  firstFew,
  flow,
  headline,
  linesOf,
  type Mark,
  marksOf,
  markWords,
  nodeTroubles,
  podsIn,
  requestedOf,
  RESOURCES,
  shortReason,
  signsIn,
  SUMMARY_NOTE,
  taintsOf,
  unlistedPending,
  usedOf,
  zoneSize,
  zoneTitle,
  zoneTroubles,
} from "./map_words.ts";

type Line = Span[];

const WIDTH = 80;
const BAR = 20;
const SERIES: Colour[] = ["blue", "green", "magenta", "cyan"];
const BRACKETS: Record<QosClass, string> = { Guaranteed: "[]", Burstable: "()", BestEffort: "{}" };

/** The spans' texts, joined, are the map without colour. */
export function renderMap(map: ClusterMap): Span[] {
  const blocks: Line[][] = [
    [[{ text: headline(map), colour: "bold" }]],
    ...map.zones.map((zone) => zoneLines(zone, map)),
    map.isSummary ? [[{ text: SUMMARY_NOTE }]] : [],
    map.pendingCount > 0 ? pendingLines(map) : [],
    legend(map),
  ];
  return blocks.filter((lines) => lines.length > 0).flatMap((lines) => [[], ...lines]).slice(1)
    .flatMap((line) => [...line.map((span) => ({ ...span, text: oneLine(span.text) })), { text: "\n" }]);
}

/** Lays `spans` out after `indent`, in as many lines as it takes. */
function wrapped(spans: Span[], indent: string, gap = " "): Line[] {
  return flow(spans, ({ text }) => text.length, WIDTH - indent.length, gap.length)
    .map((row) => row.flatMap((span, index) => [{ text: index === 0 ? indent : gap }, span]));
}

const alarming = (text: string): Span => ({ text, colour: "red" });

function zoneLines(zone: MapZone, map: ClusterMap): Line[] {
  const title = zoneTitle(zone, map);
  const size = { text: zoneSize(zone) };
  const totals = [...wrapped([size, ...zoneTroubles(zone).map(alarming)], "", "  "), ...gaugeLines(zone)];
  return [
    ...title ? [[{ text: `── ${clip(title, 63)} `.padEnd(WIDTH, "─") }]] : [],
    ...map.isSummary ? totals : [],
    ...zone.nodes.flatMap(nodeLines),
  ];
}

function nodeLines(node: MapNode): Line[] {
  const taints = taintsOf(node).map((key): Span => ({ text: `taint ${clip(key, 70)}`, colour: "yellow" }));
  const name: Span = { text: clip(node.name, WIDTH), colour: "bold" };
  const labels = firstFew(node.labels).map((text): Span => ({ text: clip(text, 70) }));
  const { marks, more } = marksOf(node.pods, 0);
  const background = node.pods.filter(({ series }) => series === null);
  const notes = [
    ...more > 0 ? [`+${counted(more, "more pod")}`] : [],
    ...background.length > 0 ? [`+${counted(background.length, backgroundName(background))}`] : [],
  ];
  return [
    ...wrapped([name, ...nodeTroubles(node).map(alarming), ...labels, ...taints], "", "  "),
    ...gaugeLines(node),
    ...wrapped([...marks.map(markSpan), ...notes.map((text): Span => ({ text, colour: "dim" }))], "  "),
  ];
}

function gaugeLines(room: Room): Line[] {
  return RESOURCES.map((resource) => {
    const gauge = room[resource];
    const bar = (amount: number | null, length: number, sign: string): Span[] => {
      const full = barLength(amount, gauge, length);
      return [{ text: sign.repeat(full) }, { text: "·".repeat(length - full), colour: "dim" }];
    };
    return [
      { text: `  ${resource.padEnd(7)}` },
      ...bar(gauge.requested, BAR, "█"),
      { text: ` ${clip(requestedOf(resource, gauge), 26).padEnd(26)} used ` },
      ...bar(gauge.used, BAR / 2, "▒"),
      { text: ` ${usedOf(gauge)}` },
    ];
  });
}

function bracketed(words: string, qosClass: QosClass): string {
  const [open, close] = BRACKETS[qosClass];
  return open + words + close;
}

function markSpan(mark: Mark): Span {
  const { series, qosClass } = mark.pod;
  const colour = series === null ? "dim" : SERIES[series % SERIES.length];
  return { text: bracketed(markWords(mark, 40), qosClass), colour };
}

function pendingLines(map: ClusterMap): Line[] {
  const queueLines = (queue: Queue): Line[] => [
    [{ text: "  " }, markSpan({ pod: queue.pods[0], count: queue.count })],
    ...linesOf(shortReason(queue), WIDTH - 4, 3).map((line) => [{ text: `    ${line}` }]),
  ];
  const left = unlistedPending(map);
  return [
    [{ text: "Pending", colour: "yellow" }],
    ...map.pending.flatMap(queueLines),
    ...left > 0 ? [[{ text: `  and ${counted(left, "more pod")}` }]] : [],
  ];
}

function legend(map: ClusterMap): Line[] {
  const pods = podsIn(map);
  const classes = classesIn(pods).map((qos) => bracketed(qos, qos));
  const keys = ["█ requested", "▒ used", ...classes, ...signsIn(pods)];
  return wrapped(keys.map((text) => ({ text, colour: "dim" })), "", "  ");
}
