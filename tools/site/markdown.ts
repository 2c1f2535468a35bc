/** Renders the repository's Markdown, with its links turned to the site's pages. */
import { posix } from "node:path";
import { Marked, type Token, type Tokens } from "npm:marked@16";
import { codeHtml } from "./code.ts";
import { anchorOf, linkFrom, sitePath } from "./paths.ts";

export type Render = (markdown: string) => string;

export function titleOf(markdown: string): string | undefined {
  return /^# (.+)/m.exec(markdown)?.[1];
}

/** For the pieces of one file, in order. `refer` is told of each file that they link to. */
export function markdownRenderer(source: string, refer: (target: string) => void): Render {
  const uses = new Map<string, number>();
  const marked = new Marked({
    walkTokens(token: Token): void {
      if (token.type !== "link" && token.type !== "image" || /^([a-z]+:|#)/.test(token.href)) return;
      const [path, fragment] = token.href.split("#");
      const target = posix.join(posix.dirname(source), path).replace(/\/$/, "");
      refer(target);
      token.href = linkFrom(sitePath(source), sitePath(target)) + (fragment ? `#${fragment}` : "");
    },
    renderer: {
      code: ({ text, lang }: Tokens.Code): string => codeHtml(text, lang),
      heading({ tokens, text, depth }: Tokens.Heading): string {
        const slug = anchorOf(text);
        const earlier = uses.get(slug) ?? 0;
        uses.set(slug, earlier + 1);
        const anchor = earlier > 0 ? `${slug}-${earlier}` : slug;
        return `<h${depth}><a name="${anchor}"></a>${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  return (markdown) => marked.parse(markdown, { async: false });
}
