/** Finds the quote or bracket that is never closed. A parser notices that only lines later, or at the end. */

export interface Unclosed {
  /** Where it opens. */
  offset: number;
  words: string;
}

interface Bracket {
  offset: number;
  /** That of its line. */
  indent: number;
  /** Whether the text went on to the left of it, as if it had been closed. */
  isLeft?: boolean;
}

const CLOSERS: Record<string, string> = { "[": "]", "{": "}" };

/** What may stand before a value: blanks, an indicator, an anchor or a tag. */
const FILLER = /[ \t]+|[-?:](?=\s)|[&!][^\s,[\]{}]*|#.*/y;
const PLAIN_END = { block: /:(?=\s)|[ \t]#|$/gm, flow: /:(?=\s)|[ \t]#|[,[\]{}]|$/gm };
const AFTER_QUOTE = /[ \t]*(?:[,\]}#]|$)/my;
const BLANKS = /[ \t]*/y;

/** For text that does not parse. It reads no more of YAML than where quotes and brackets count. */
export function findUnclosed(text: string): Unclosed | undefined {
  const open: Bracket[] = [];
  const endOf = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(text) ? pattern.lastIndex : -1;
  };
  const unclosed = ({ offset }: Bracket): Unclosed => ({
    offset,
    words: `a ${text[offset]} opens on this line, and its ${CLOSERS[text[offset]]} is missing`,
  });
  /** The first bracket whose closer stands to the left of it, and so may well be another's. */
  let misclosed: Bracket | undefined;
  const culprit = (): Unclosed => unclosed(open.find(({ isLeft }) => isLeft) ?? misclosed ?? open.at(-1)!);
  const isJson = /^\s*[{[]/.test(text);
  /** Lines indented past this go on with a block or plain scalar. */
  let scalarIndent = Infinity;
  let [lineStart, indent, keyColumn] = [0, 0, 0];

  for (let at = 0; at < text.length;) {
    if (at === lineStart) {
      at = endOf(BLANKS, at);
      indent = at - lineStart;
      if (indent > scalarIndent) at = lineEnd(text, at);
      else if (text[at] !== "\n") scalarIndent = Infinity;
      if (!isJson && open.length > 0 && /[^\n#\]}]/.test(text[at] ?? "")) {
        open[0].isLeft ||= indent <= open[0].indent;
      }
      if (at >= text.length) break;
    }
    const char = text[at];
    const filler = endOf(FILLER, at);
    if (char === "\n") [lineStart, keyColumn] = [++at, Infinity];
    else if (filler >= 0) {
      if (char === "-") keyColumn = at - lineStart;
      at = filler;
    } else if (char === '"' || char === "'") {
      const end = closingQuote(text, at);
      const isCut = end < 0 || (text.slice(at, end).includes("\n") && endOf(AFTER_QUOTE, end + 1) < 0);
      if (isCut || (open.length > 0 && /\w/.test(text[end + 1] ?? ""))) {
        if (open[0]?.isLeft) return culprit();
        const name = char === '"' ? "double" : "single";
        return { offset: at, words: `a ${name} quote (${char}) opens on this line, and is never closed` };
      }
      if (text[end + 1] === ":") keyColumn = at - lineStart;
      at = end + 1;
    } else if (char in CLOSERS) {
      open.push({ offset: at++, indent });
    } else if (open.length > 0 && /[\]}]/.test(char)) {
      const last = open.at(-1)!;
      if (CLOSERS[text[last.offset]] !== char) return culprit();
      if (at === lineStart + indent && indent < last.indent) misclosed ??= last;
      open.pop();
      if (open.length === 0) misclosed = undefined;
      at++;
    } else if (open.length > 0 && /[,:]/.test(char)) at++;
    else {
      const ending = PLAIN_END[open.length > 0 ? "flow" : "block"];
      ending.lastIndex = at + 1;
      const end = ending.exec(text)!.index;
      if (text[end] === ":") keyColumn = at - lineStart;
      else if (open.length === 0) scalarIndent = Math.min(keyColumn, at - lineStart);
      at = end;
    }
  }
  return open.length > 0 ? culprit() : undefined;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function closingQuote(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    if (quote === '"' ? text[at] === "\\" : text.startsWith("''", at)) at++;
    else if (text[at] === quote) return at;
  }
  return -1;
}
