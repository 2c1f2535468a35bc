/** The panel's elements for the reader's work, which lib/web/notices.ts and earlier_list.ts fill. */
import { MOST_EARLIER } from "../../lib/web/work/model.ts";

export const EARLIER_BUTTON = '<button id="earlier-open" aria-haspopup="dialog">Earlier</button>';

export const MESSAGES = `<div id="messages">
<div id="trouble" role="alert"></div><div id="notice" role="status"></div>
<div id="progress" hidden><progress aria-label="Working"></progress><span></span></div>
</div>`;

export const EARLIER_DIALOG = `<dialog id="earlier" aria-labelledby="earlier-title">
<form method="dialog"><h2 id="earlier-title">Earlier states</h2><button>Close</button></form>
<p class="hint">Whatever replaces your work sets it aside here first. The latest ${MOST_EARLIER} are kept.</p>
<ol></ol>
</dialog>`;
