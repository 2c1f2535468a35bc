/// <reference lib="dom" />
/** Shows the engine's SVG in the page, and lets a map's pods be chosen. */
import { find, findAll } from "./dom.ts";

const STYLE = /<style>(.*?)<\/style>/gs;
const IN_PAGE = `
  svg { display: block; max-width: 100%; max-height: var(--most-height, none); height: auto; margin: auto }
  [data-pod] { cursor: pointer }
  [data-pod]:hover, [data-pod]:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px }`;
const MOVES = new Map([["ArrowRight", 1], ["ArrowDown", 1], ["ArrowLeft", -1], ["ArrowUp", -1]]);

/** The page's policy forbids inline styles, so the picture's own become a sheet of its shadow root. */
export function picture(svg: string): HTMLElement {
  const host = document.createElement("div");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(Array.from(svg.matchAll(STYLE), ([, rules]) => rules).join("") + IN_PAGE);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(new DOMParser().parseFromString(svg.replace(STYLE, ""), "image/svg+xml").documentElement);
  return host;
}

/** All the pods are one stop for Tab, and the arrow keys move among them. */
export function podPicker(svg: string, choose: (pod: string) => void): HTMLElement {
  const host = picture(svg);
  find("svg", host.shadowRoot!).role = "group";
  const pods = findAll<SVGElement>("[data-pod]", host.shadowRoot!);
  for (const [index, pod] of pods.entries()) {
    pod.role = "button";
    pod.tabIndex = index === 0 ? 0 : -1;
    pod.onclick = () => choose(pod.dataset.pod!);
    pod.onkeydown = (event) => {
      const move = MOVES.get(event.key);
      if (move) {
        const next = pods.at((index + move) % pods.length)!;
        for (const each of pods) each.tabIndex = each === next ? 0 : -1;
        next.focus();
      } else if (event.key === "Enter" || event.key === " ") choose(pod.dataset.pod!);
      else return;
      event.preventDefault();
    };
  }
  return host;
}
