/// <reference lib="dom" />
/** A script of every page. It puts a Copy button on each file, step and block of code. */
import { element, find, findAll } from "./dom.ts";

const SHOWN_MILLISECONDS = 2000;

/** A page that is served over plain HTTP has no clipboard API, and a browser may refuse it. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const put = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", put);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", put);
    return isCopied;
  }
}

function copyButton(what: string, text: () => string): HTMLButtonElement {
  const button = element("button", { type: "button", className: "copy", textContent: "Copy" });
  button.title = `Copy ${what}`;
  let timer: ReturnType<typeof setTimeout> | undefined;
  button.onclick = async () => {
    button.textContent = find("#copied").textContent = await copy(text()) ? "Copied" : "Not copied";
    clearTimeout(timer);
    timer = setTimeout(() => {
      button.textContent = "Copy";
      find("#copied").textContent = "";
    }, SHOWN_MILLISECONDS);
  };
  return button;
}

/** Without the prompts and the output, so that they can be pasted into a shell. */
function commandsIn(block: HTMLElement): string {
  return findAll(".command", block).map(({ textContent }) => textContent).join("\n");
}

for (const file of findAll(".file")) {
  const text = (): string => find<HTMLTextAreaElement>("textarea", file).value.replace(/(?<=.)$/, "\n");
  find("header", file).append(copyButton("the file", text));
}
for (const step of findAll(".step")) {
  find(".run", step).before(copyButton("the commands", () => commandsIn(step)));
}
for (const block of findAll(".code")) {
  block.append(
    block.querySelector(".command")
      ? copyButton("the commands", () => commandsIn(block))
      : copyButton("the text", () => find("pre", block).textContent!),
  );
}
