/** Finds the fences, links and anchors of a Markdown page. */

export interface Fence {
  language: string;
  /** Its lines, less the fence's own indentation. */
  body: string[];
  indent: string;
  /** The index of the line that opens it. */
  start: number;
  /** The comment `<!-- name: argument -->` that stands before it, if any. */
  mark?: { name: string; argument: string };
}

export interface Page {
  fences: Fence[];
  /** The page without its fences. */
  prose: string;
}

const OPENING = /^( *)(`{3,})(\w*)[^`]*$/;
const MARK = /^\s*<!-- ([a-z ]+):(.*)-->$/;

export function parsePage(text: string): Page {
  const lines = text.split("\n");
  const fences: Fence[] = [];
  const prose: string[] = [];
  for (let start = 0; start < lines.length; start++) {
    const [, indent, ticks, language] = OPENING.exec(lines[start]) ?? [];
    if (!ticks) {
      prose.push(lines[start]);
      continue;
    }
    const end = lines.indexOf(indent + ticks, start + 1);
    if (end < 0) throw new Error(`The fence on line ${start + 1} is never closed`);
    const [, name, argument] = MARK.exec(lines[start - 1] || lines[start - 2] || "") ?? [];
    const body = lines.slice(start + 1, end).map((line) => line.slice(indent.length));
    fences.push({
      language,
      body,
      indent,
      start,
      mark: name ? { name, argument: argument.trim() } : undefined,
    });
    start = end;
  }
  return { fences, prose: prose.join("\n") };
}

/** The targets of links and pictures, other than full URLs. */
export function relativeLinks({ prose }: Page): string[] {
  const links = prose.replace(/`[^`\n]*`/g, "").matchAll(/\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: (\S+)/gm);
  return Array.from(links, ([, inline, defined]) => inline ?? defined).filter((link) => !/^\w+:/.test(link));
}

/** The anchors that a code host gives the headings. A repeated one gets a number. */
export function anchors({ prose }: Page): Set<string> {
  const found = new Set<string>();
  for (const [, heading] of prose.matchAll(/^#+ (.+)$/gm)) {
    const slug = heading.toLowerCase().replace(/\]\([^)]*\)|[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
    let anchor = slug;
    for (let count = 1; found.has(anchor); count++) anchor = `${slug}-${count}`;
    found.add(anchor);
  }
  return found;
}
