/** The playground's page, which lib/web/playground_page.ts runs. */
import example from "../../examples/shop.yaml" with { type: "text" };
import { escapeMarkup } from "../../lib/view/markup.ts";
import { PLAYGROUND_FILE, VERDICTS } from "../../lib/web/protocol.ts";
import { CODE_FIELD, type Page } from "./layout.ts";
import { rehearse } from "./opening.ts";

export const PLAYGROUND_PATH = "playground.html";

const NODE_CHOICES = ["lab", "1x2cpu/4Gi", "3x4cpu/16Gi", "12x8cpu/32Gi", "none"];

const FORM = `<h1>Playground</h1>
<p>Paste your manifests, choose the nodes, and see what runs where. Nothing leaves this page.</p>
<form id="playground">
<div class="file">
<header><b>${PLAYGROUND_FILE}</b><span>Ctrl+Enter checks</span></header>
<textarea id="manifests" aria-label="Manifests" rows="12" wrap="off" ${CODE_FIELD}>
${escapeMarkup(example)}</textarea>
</div>
<div class="choices">
<label>Nodes <input id="nodes" list="shapes" placeholder="3x4cpu/16Gi" aria-describedby="choice" ${CODE_FIELD}></label>
<datalist id="shapes">${NODE_CHOICES.map((nodes) => `<option value="${nodes}">`).join("")}</datalist>
<label>Zones <input id="zones" type="number" min="1" max="26" autocomplete="off"></label>
<button class="primary">Check</button>
<button type="button" id="blank">Blank file</button>
<button type="button" id="share">Share</button>
</div>
<div id="sharing"><input id="link" aria-label="The link" readonly hidden>
<span id="link-status" class="hint" role="status"></span></div>
<p class="hint" id="choice">With no choice, you get the Nodes or NodePools among your manifests, or else the lab: a control
plane and three workers of 2 CPUs and 4Gi. Check starts over on a new cluster, and keeps any that you typed in
under Earlier.</p>
</form>`;

export function playgroundPage(): Page {
  const opening = rehearse(PLAYGROUND_PATH, [{
    action: { type: "check", manifests: example },
    field: "manifests",
  }]);
  const { output, code } = opening.log[0].outcome!;
  const { words, style } = VERDICTS[code];
  const body = `${FORM}
<h2 id="verdict" class="${style}" aria-live="polite">${words}</h2>
<pre id="report">
${escapeMarkup(output)}</pre>`;
  return { path: PLAYGROUND_PATH, title: "Playground", body, opening };
}
