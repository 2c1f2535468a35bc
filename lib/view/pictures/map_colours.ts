/** The map's colours. Attributes hold the light ones, so that a viewer with no CSS still draws it. */

/** Each light colour's counterpart on a dark theme. */
const DARK = new Map<string, string>();

function themed(light: string, dark: string): string {
  DARK.set(light, dark);
  return light;
}

export const COLOURS = {
  ink: themed("#1c2433", "#e6edf6"),
  faint: themed("#5a6578", "#a3aebf"),
  page: themed("#f4f6fa", "#151b23"),
  zone: themed("#e6ebf4", "#212a37"),
  card: themed("#fff", "#0d1117"),
  line: themed("#cbd3e1", "#3d4757"),
  track: themed("#e8ecf3", "#29313e"),
  dot: themed("#a5afc0", "#6b778a"),
  requested: themed("#7ea6f0", "#3f6fcb"),
  alarm: themed("#b3261e", "#ff9188"),
  alarmWash: themed("#fdeeed", "#341618"),
  warning: themed("#8a5300", "#e9b949"),
  warningLine: themed("#e0b252", "#8a6a1f"),
  warningWash: themed("#fff7e3", "#2a220f"),
};

/** A strong colour on which text in the card's colour reads, and a wash of it. */
export const SERIES = [
  [themed("#1d5fd1", "#7fb0ff"), themed("#dbe8fd", "#172e54")],
  [themed("#b34700", "#ffa366"), themed("#fde5d2", "#48250d")],
  [themed("#0b7a5c", "#56d4ab"), themed("#d3f2e6", "#0e392d")],
  [themed("#8438c9", "#c9a0ff"), themed("#eee0fc", "#352052")],
  [themed("#bd1f6b", "#ff8fc1"), themed("#fcdeec", "#491830")],
  [themed("#0e6f8a", "#62cbe8"), themed("#d5f0f7", "#0e3541")],
  [themed("#6b6b00", "#cfcf55"), themed("#f1f1c4", "#35350c")],
  [themed("#7a4b34", "#d6a78e"), themed("#efe1d9", "#3a2920")],
];

export const NEUTRAL = [COLOURS.faint, COLOURS.track];

export const MAP_CLASS = "podlab-map";

/** Rules for the whole palette would be most of a small map, so only the colours in `svg` get one. */
export function darkStyle(svg: string): string {
  const rules = [...DARK].flatMap(([light, dark]) =>
    ["fill", "stroke"].filter((paint) => svg.includes(` ${paint}="${light}"`))
      .map((paint) => `.${MAP_CLASS} [${paint}="${light}"]{${paint}:${dark}}`)
  );
  const ink = `.${MAP_CLASS}{fill:${DARK.get(COLOURS.ink)}}`;
  return `<style>@media (prefers-color-scheme:dark){${ink}${rules.join("")}}</style>`;
}
