/** The map of a cluster as SVG. It follows the theme, and has its own background for a page that does not. */
import type { ClusterMap, MapNode, MapZone, Queue, Room } from "../../advice/cluster_map.ts";
import { COLOURS, darkStyle, MAP_CLASS, NEUTRAL } from "./map_colours.ts";
import {
  asPod,
  at,
  bar,
  BOLD,
  chip,
  DOT,
  filled,
  label,
  LETTER,
  podChip,
  rect,
  row,
  type Shape,
  stack,
  text,
  wrapped,
} from "./map_shapes.ts";
import {
  backgroundName,
  classesIn,
  clip,
  counted,
  firstFew,
  flow,
  headline,
  linesOf,
  marksOf,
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

export const MOST_COLUMNS = 8;

const CARD = 256;
const PADDING = 10;
const INSIDE = CARD - 2 * PADDING;
const GAP = 8;
/** More pods than this on a node, and replicas share a chip. */
const MOST_APART = 16;
const MOST_DOTS = 12;
const FAINT = filled(COLOURS.faint);

/** Content on a rounded box, which grows to the height of the tallest in its row. */
interface Panel {
  content: Shape;
  padding: number;
  fill: string;
  stroke: string;
}

/** `columns` is the number of nodes side by side: 1 suits a phone. */
export function mapSvg(map: ClusterMap, { columns = bestColumns(map) }: { columns?: number } = {}): string {
  const zones = drawZones(map, Math.min(MOST_COLUMNS, Math.max(1, Math.floor(columns))));
  const inner = Math.max(CARD, zones.width);
  const content = stack([
    paragraph(headline(map), inner, BOLD),
    zones,
    ...map.isSummary ? [paragraph(SUMMARY_NOTE, inner, FAINT)] : [],
    ...map.pendingCount > 0 ? [grid([pendingPanel(map, inner - 2 * PADDING)], 1)] : [],
    legend(map, inner),
  ], PADDING);
  const [width, height] = [inner + 24, content.height + 24];
  const drawing = rect(width, height, 12, COLOURS.page) + at(12, 12, content.svg);
  return `<svg xmlns="http://www.w3.org/2000/svg" class="${MAP_CLASS}" width="${width}" height="${height}" ` +
    `viewBox="0 0 ${width} ${height}" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" ` +
    `font-size="12" fill="${COLOURS.ink}"><title>${headline(map)}</title>` +
    `${darkStyle(drawing)}${drawing}</svg>\n`;
}

/** Few, so that the picture still reads when a phone shrinks it. */
function bestColumns({ zones, nodeCount }: ClusterMap): number {
  const count = zones.length > 1 ? zones.length : nodeCount;
  return count === 3 || count > 4 ? 3 : 2;
}

function paragraph(words: string, width: number, style = "", most = 4): Shape {
  return stack(linesOf(words, Math.floor(width / LETTER), most).map((line) => label(line, style)), 0);
}

function grid(panels: Panel[], columns: number): Shape {
  const rows = flow(panels, () => 1, columns, 0).map((each) => {
    const height = Math.max(...each.map(({ content, padding }) => content.height + 2 * padding));
    const boxes = each.map(({ content, padding, fill, stroke }) => {
      const width = content.width + 2 * padding;
      const box = rect(width, height, 8, fill, ` stroke="${stroke}"`);
      return { width, height, svg: box + at(padding, padding, content.svg) };
    });
    return row(boxes, GAP);
  });
  return stack(rows, GAP);
}

function drawZones(map: ClusterMap, columns: number): Shape {
  const span = Math.max(1, Math.floor(columns / map.zones.length));
  const apart = map.isSummary ? 0 : MOST_APART;
  const cards = (zone: MapZone): Shape =>
    grid(
      [...map.isSummary ? [totalPanel(zone)] : [], ...zone.nodes.map((node) => nodePanel(node, apart))],
      span,
    );
  if (map.zones.length === 1 && map.zones[0].name === null) return cards(map.zones[0]);
  const panels = map.zones.map((zone) => ({
    content: stack([label(clip(zoneTitle(zone, map)!, 32), BOLD + FAINT), cards(zone)], 4),
    padding: 6,
    fill: COLOURS.zone,
    stroke: COLOURS.zone,
  }));
  return grid(panels, columns);
}

function card(parts: Shape[], fill: string, stroke: string): Panel {
  return { content: { ...stack(parts, 6), width: INSIDE }, padding: PADDING, fill, stroke };
}

function totalPanel(zone: MapZone): Panel {
  const title = paragraph(zoneSize(zone), INSIDE, BOLD);
  const troubles = zoneTroubles(zone).map((words) => label(words, filled(COLOURS.alarm)));
  return card([title, ...gauges(zone), wrapped(troubles, INSIDE, GAP)], COLOURS.card, COLOURS.ink);
}

function nodePanel(node: MapNode, apart: number): Panel {
  const [fill, stroke] = !node.isReady
    ? [COLOURS.alarmWash, COLOURS.alarm]
    : node.isCordoned
    ? [COLOURS.warningWash, COLOURS.warning]
    : [COLOURS.card, COLOURS.line];
  const troubles = nodeTroubles(node).map((words) => label(words, BOLD + filled(stroke)));
  const taints = taintsOf(node).map((taint) => label(`taint ${clip(taint, 26)}`, filled(COLOURS.warning)));
  const labels = firstFew(node.labels).map((text) => label(`label ${clip(text, 26)}`, FAINT));
  const heading = wrapped([label(clip(node.name, 32), BOLD), ...troubles], INSIDE, GAP);
  const parts = [heading, ...gauges(node), stack([...labels, ...taints], 0), podsOn(node, apart)];
  return card(parts, fill, stroke);
}

function gauges(room: Room): Shape[] {
  return RESOURCES.map((resource) => {
    const gauge = room[resource];
    const caption = label(clip(`${resource.slice(0, 3)} ${requestedOf(resource, gauge)}`, 23), FAINT);
    if (gauge.used !== 0) caption.svg += text(INSIDE, 12, `uses ${usedOf(gauge)}`, ' text-anchor="end"');
    return stack([caption, bar(gauge, INSIDE)], 1);
  });
}

function podsOn({ pods }: MapNode, apart: number): Shape {
  const { marks, more } = marksOf(pods, apart);
  const background = pods.filter(({ series }) => series === null);
  const dots = background.slice(0, MOST_DOTS).map((pod) => asPod(pod, DOT));
  const left = more + background.length - dots.length;
  const rest = left > 0 ? [label(`+${left}`, FAINT, 20)] : [];
  return wrapped([...marks.map(podChip), ...dots, ...rest], INSIDE, 4);
}

function pendingPanel(map: ClusterMap, width: number): Panel {
  const queue = (each: Queue): Shape => {
    const { pods, count } = each;
    const marks = count > pods.length ? [{ pod: pods[0], count }] : pods.map((pod) => ({ pod, count: 1 }));
    return stack([wrapped(marks.map(podChip), width, 4), paragraph(shortReason(each), width, "", 6)], 4);
  };
  const left = unlistedPending(map);
  const content = stack([
    label("Pending", BOLD + filled(COLOURS.warning)),
    ...map.pending.map(queue),
    ...left > 0 ? [label(`and ${counted(left, "more pod")}`, FAINT)] : [],
  ], 6);
  return {
    content: { ...content, width },
    padding: PADDING,
    fill: COLOURS.warningWash,
    stroke: COLOURS.warningLine,
  };
}

function legend(map: ClusterMap, width: number): Shape {
  const pods = podsIn(map);
  const keyed = (shape: Shape, words: string): Shape => row([shape, label(words, FAINT, 20)], 4);
  const sample = (requested: number, used: number): Shape => {
    const shape = bar({ requested, used, allocatable: 1 }, 12);
    return { ...shape, svg: at(0, 6, shape.svg) };
  };
  const keys = [
    keyed(sample(1, 0), "requested"),
    ...map.zones.some(({ cpu, memory }) => cpu.used || memory.used) ? [keyed(sample(0, 1), "used")] : [],
    ...classesIn(pods).map((qos) => chip(qos, qos, NEUTRAL)),
    ...signsIn(pods).map((sign) => label(sign, FAINT, 20)),
    ...pods.some(({ series }) => series === null) ? [keyed(DOT, backgroundName(pods))] : [],
  ];
  return wrapped(keys, width, GAP);
}
