/** The frame of every page, and the cluster's panel on those that run. */
import { escapeMarkup } from "../../lib/view/markup.ts";
import type { Opening } from "../../lib/web/protocol.ts";
import { linkFrom, MANUAL, sitePath } from "./paths.ts";
import { EARLIER_BUTTON, EARLIER_DIALOG, MESSAGES } from "./work.ts";

export interface Page {
  path: string;
  title: string;
  /** HTML. */
  body: string;
  /** For a page that has a cluster. */
  opening?: Opening;
}

/** Keeps a phone's keyboard from mending what is typed. */
export const CODE_FIELD = 'spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"';

export const STYLES = ["text.css", "pages.css", "lab.css", "panel.css", "work.css"];

const POLICY =
  "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self'; " +
  "base-uri 'none'; form-action 'none'";
const SECTIONS = [["Lessons", "index.html"], ["Playground", "playground.html"], ["Manual", sitePath(MANUAL)]];
const CLOCK_STEPS = [["15s", 15], ["1m", 60], ["5m", 300], ["1h", 3600]];

const TERMINAL = `<div id="terminal">
  <div id="log" role="log" aria-label="What your commands printed"></div>
  <label><span id="sign" aria-hidden="true">$</span><textarea id="prompt" rows="1" aria-label="Type a command"
    aria-describedby="keys" placeholder="kubectl get pods, or help" enterkeyhint="send" ${CODE_FIELD}></textarea></label>
  <p id="unfinished" role="status"></p>
  <div class="keys">
    <span class="hint" id="keys">Enter runs. ↑ and ↓ recall. Tab completes. Escape cancels.</span>
    <button data-key="older" aria-label="Earlier command">↑</button>
    <button data-key="newer" aria-label="Later command">↓</button>
    <button data-key="complete" title="Complete the word">Tab</button>
    <button data-key="cancel">Cancel</button>
    <button id="enlarge" aria-pressed="false" title="Give the terminal the whole panel">Enlarge</button>
  </div>
</div>`;

const PANEL = `<div id="side">
<aside id="panel" aria-label="The cluster">
<div class="bar">
  <button id="toggle" aria-expanded="false">Cluster <span id="summary" aria-live="polite"></span></button>
  <button id="stop">Stop</button>
  ${EARLIER_BUTTON}
  <button id="reset">Reset</button>
</div>
${MESSAGES}
<div class="bar" role="group" aria-label="Move the clock">
  <span id="clock">Clock</span> <span id="age"></span>
  ${CLOCK_STEPS.map(([name, seconds]) => `<button data-sleep="${seconds}">+${name}</button>`).join("")}
</div>
<div id="pictures">
  <div id="curves"></div>
  <div id="map"></div>
  <p class="hint">Choose a pod to see why it is where it is.</p>
</div>
${TERMINAL}
</aside>
<div id="engine"><span role="status"></span><button>Try again</button></div>
</div>
<dialog id="why" aria-labelledby="question">
  <form method="dialog"><h2 id="question"></h2><button>Close</button></form>
  <pre></pre>
</dialog>
${EARLIER_DIALOG}`;

/** With no "<" in it, nothing in the data can end its element. */
function openingHtml(opening: Opening): string {
  const json = JSON.stringify(opening).replaceAll("<", "\\u003c");
  return `\n<script type="application/json" id="opening">${json}</script>`;
}

/** `beside` is HTML for the side of the text. */
export function pageHtml({ path, title, body, opening }: Page, beside: string): string {
  const to = (target: string): string => linkFrom(path, target);
  const sections = SECTIONS.map(([name, target]) =>
    `<a href="${to(target)}"${target === path ? ' aria-current="page"' : ""}>${name}</a>`
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${escapeMarkup(title)} · Podlab</title>
<link rel="icon" href="${to("icon.svg")}">
${STYLES.map((name) => `<link rel="stylesheet" href="${to(name)}">`).join("\n")}
<script type="module" src="${to("copy.js")}"></script>
${opening || path === "index.html" ? `<script type="module" src="${to("page.js")}"></script>` : ""}
</head>
<body>
<header>
<a class="skip" href="#text">Skip to the text</a>
${opening ? '<a class="skip" href="#prompt">Skip to the prompt</a>' : ""}
<a class="brand" href="${to("index.html")}"><img src="${
    to("icon.svg")
  }" alt="" width="22" height="22">Podlab</a>
<nav aria-label="The site">${sections.join("\n")}</nav>
</header>
<main id="text">
${opening ? '<noscript><p class="bad">Running commands needs JavaScript.</p></noscript>' : ""}
${body}
</main>
${beside}
<div id="copied" class="unseen" role="status"></div>
${opening ? PANEL + openingHtml(opening) : ""}
</body>
</html>
`;
}
