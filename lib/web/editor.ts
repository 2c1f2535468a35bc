/// <reference lib="dom" />
/**
 * Turns a textarea into a code editor once it comes into sight. The textarea stays the page's handle on the
 * text: its value is current, and it still gets `input`, `focusin` and the keydown of Ctrl+Enter. It is hidden
 * then, so browser tests type with `edit` from e2e/browser/chromium.ts.
 */

export interface Finding {
  /** From 1. */
  line: number;
  severity: "error" | "warning" | "info";
  message: string;
}

export interface Editor {
  /** Fires no `input` event, like setting a textarea's value. The reader can undo it. */
  setText(text: string): void;
  /** Replaces those shown. A finding follows its line, and goes when that line is edited. */
  showFindings(findings: Finding[]): void;
  focus(): void;
}

/** Puts an editor in the textarea's place. It is what codemirror.ts exports. */
export type Mount = (textarea: HTMLTextAreaElement, findings: Finding[]) => Editor;

const editors = new WeakMap<HTMLTextAreaElement, Editor>();
let fetching: Promise<Mount | undefined> | undefined;
let failures = 0;

function fetchEditor(): Promise<Mount | undefined> {
  // A browser may remember that a module's address failed, so each try has its own.
  const address = new URL(`codemirror.js${failures > 0 ? `?try=${failures}` : ""}`, import.meta.url);
  return fetching ??= import(address.href).then(({ mount }) => mount, () => {
    failures++;
    return fetching = undefined;
  });
}

/** A textarea has one editor, however often this is called. Until CodeMirror is here, it is the textarea. */
export function enhance(textarea: HTMLTextAreaElement): Editor {
  const known = editors.get(textarea);
  if (known) return known;
  let mounted: Editor | undefined;
  let waiting: Finding[] = [];

  async function swap(): Promise<void> {
    const mount = await fetchEditor();
    if (!mount || mounted) return;
    sight.disconnect();
    mounted = mount(textarea, waiting);
  }

  const sight = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) swap();
  }, { rootMargin: "200px" });
  sight.observe(textarea);
  textarea.addEventListener("focus", swap);
  textarea.addEventListener("input", () => waiting = []);

  const editor: Editor = {
    setText(text): void {
      if (mounted) return mounted.setText(text);
      if (text !== textarea.value) waiting = [];
      textarea.value = text;
    },
    showFindings(findings): void {
      waiting = findings;
      mounted?.showFindings(findings);
    },
    focus: () => (mounted ?? textarea).focus(),
  };
  editors.set(textarea, editor);
  return editor;
}
