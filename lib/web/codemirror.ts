/// <reference lib="dom" />
/** The editor itself. It is a script of its own, which editor.ts fetches. */
import { defaultKeymap, history, historyKeymap, isolateHistory } from "npm:@codemirror/commands@6";
import { yaml } from "npm:@codemirror/lang-yaml@6";
import { HighlightStyle, syntaxHighlighting } from "npm:@codemirror/language@6";
import {
  Annotation,
  type EditorState,
  type Line,
  StateEffect,
  StateField,
  type Text,
} from "npm:@codemirror/state@6";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  WidgetType,
} from "npm:@codemirror/view@6";
import { tags } from "npm:@lezer/highlight@1";
import { element } from "./dom.ts";
import type { Finding, Mount } from "./editor.ts";

/** The colours are text.css's, so they follow the page's theme. */
const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--string)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: [tags.meta, tags.keyword, tags.labelName, tags.typeName], color: "var(--warn)" },
  { tag: [tags.separator, tags.punctuation], color: "var(--faint)" },
]);

const THEME = EditorView.theme({
  "&": { maxHeight: "var(--editor-most, none)", height: "var(--editor-height, auto)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit", overflow: "auto", containerType: "inline-size" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--page)", color: "var(--faint)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.7rem" },
  "&:not(.cm-focused) .cm-activeLineGutter": { background: "none", color: "inherit" },
  ".cm-activeLineGutter": { background: "none", color: "var(--ink)" },
  ".cm-placeholder": { color: "var(--faint)" },
  ".error": { "--tone": "var(--bad)" },
  ".warning": { "--tone": "var(--warn)" },
  ".info": { "--tone": "var(--accent)" },
  ".found": { background: "color-mix(in srgb, var(--tone) 9%, transparent)" },
  ".finding": {
    boxSizing: "border-box",
    maxWidth: "calc(100cqw - 3rem)",
    padding: "0.2rem 0.6rem",
    borderLeft: "3px solid",
    color: "var(--tone)",
    fontFamily: "system-ui, sans-serif",
    whiteSpace: "pre-wrap",
    overflowWrap: "anywhere",
  },
});

/** A finding's words, under its line, where no pointer is needed to read them. */
class FindingNote extends WidgetType {
  constructor(readonly finding: Finding) {
    super();
  }

  toDOM(): HTMLElement {
    const { severity, message } = this.finding;
    return element("div", { className: `finding ${severity}`, textContent: message });
  }
}

/** A fault at the end of the input may be reported one line past it. */
function lineOf(doc: Text, { line }: Finding): Line {
  return doc.line(Math.max(1, Math.min(line, doc.lines)));
}

/** Scrolls the editor alone. CodeMirror's own way would move the page too, away from the report. */
function reveal(view: EditorView, finding: Finding): void {
  const { top, bottom } = view.lineBlockAt(lineOf(view.state.doc, finding).from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 3;
}

function decorate({ doc }: EditorState, findings: Finding[]): DecorationSet {
  const ranges = findings.flatMap((finding) => {
    const { from, to } = lineOf(doc, finding);
    return [
      Decoration.line({ class: `found ${finding.severity}` }).range(from),
      Decoration.widget({ widget: new FindingNote(finding), block: true, side: 1 }).range(to),
    ];
  });
  return Decoration.set(ranges, true);
}

const setFindings = StateEffect.define<Finding[]>();
const FINDINGS = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, state, startState }): DecorationSet {
    const given = effects.find((effect) => effect.is(setFindings));
    if (given) return decorate(state, given.value);
    const isUntouched = (at: number): boolean => {
      const { from, to } = startState.doc.lineAt(at);
      return !changes.touchesRange(from, to);
    };
    return changes.empty ? shown : shown.update({ filter: isUntouched }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Left to itself, Chromium carries the replaced text's colour over in a style attribute, which the policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

const byThePage = Annotation.define<true>();

export const mount: Mount = (textarea, findings) => {
  const host = element("div", { className: "editor" });
  // The page's policy forbids style elements. In a shadow root CodeMirror needs none.
  const root = host.attachShadow({ mode: "open" });
  const hadFocus = document.activeElement === textarea;
  const submit = (): boolean => {
    textarea.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
    return true;
  };
  textarea.after(host);
  const view = new EditorView({
    root,
    parent: root,
    doc: textarea.value,
    selection: hadFocus ? { anchor: textarea.selectionStart, head: textarea.selectionEnd } : undefined,
    extensions: [
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      /\.(ya?ml|json)$|^[^.]*$/.test(textarea.ariaLabel ?? "") ? [yaml(), syntaxHighlighting(COLOURS)] : [],
      // Tab is left to the browser, so that it leads out of the editor.
      keymap.of([{ key: "Ctrl-Enter", run: submit }, { key: "Mod-Enter", run: submit }]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      textarea.placeholder ? placeholder(textarea.placeholder) : [],
      EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel ?? "" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged) return;
        textarea.value = state.doc.toString();
        if (transactions.some((transaction) => transaction.annotation(byThePage))) return;
        textarea.dispatchEvent(new Event("input", { bubbles: true }));
      }),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      FINDINGS.init((state) => decorate(state, findings)),
      THEME,
    ],
  });
  host.addEventListener("focusin", () => textarea.dispatchEvent(new Event("focusin", { bubbles: true })));
  if (hadFocus) view.focus();
  textarea.hidden = true;
  return {
    setText(text): void {
      if (text === view.state.doc.toString()) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: [byThePage.of(true), isolateHistory.of("full")],
      });
    },
    showFindings(findings): void {
      view.dispatch({ effects: setFindings.of(findings) });
      const error = findings.find(({ severity }) => severity === "error");
      if (error) reveal(view, error);
    },
    focus: () => view.focus(),
  };
};
