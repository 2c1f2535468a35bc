/** The system's Firefox, driven over WebDriver BiDi. Playwright drives only a build of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onPath } from "./chromium.ts";

export const FIREFOX = onPath("firefox-esr") ?? onPath("firefox");

/** WebDriver's codes for keys that type nothing. */
export const [ENTER, ESCAPE, END] = ["\uE007", "\uE00C", "\uE010"];
const PATIENCE_MILLISECONDS = 30_000;

export interface Tab {
  /** The errors that its pages have logged or thrown. */
  faults: string[];
  send<Result>(method: string, params: object): Promise<Result>;
  /** Runs `probe` in the page until it gives something truthy, and gives that. */
  until<Value>(probe: () => Value): Promise<NonNullable<Value>>;
  type(keys: string): Promise<void>;
}

export async function withFirefox(use: (tab: Tab) => Promise<void>): Promise<void> {
  const profile = await Deno.makeTempDir({ prefix: "podlab-firefox-" });
  // With no names to resolve, Firefox reaches nothing but the site's loopback address.
  await Deno.writeTextFile(`${profile}/user.js`, 'user_pref("network.dns.disabled", true);\n');
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const firefox = spawn(FIREFOX!, args, { stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(firefox, "exit");
  const watchdog = setTimeout(() => firefox.kill(), 6 * PATIENCE_MILLISECONDS);
  try {
    const address = await new Promise<string>((resolve, reject) => {
      ended.then(() => reject(new Error("Firefox ended before it listened")), reject);
      createInterface(firefox.stderr).on("line", (line) => {
        if (line.startsWith("WebDriver BiDi listening")) resolve(line.split(" ").at(-1)!);
      });
    });
    await use(await openTab(new WebSocket(`${address}/session`)));
  } finally {
    clearTimeout(watchdog);
    firefox.kill();
    await ended;
    await Deno.remove(profile, { recursive: true });
  }
}

async function openTab(socket: WebSocket): Promise<Tab> {
  const faults: string[] = [];
  const waiting: PromiseWithResolvers<unknown>[] = [];
  socket.onclose = () => waiting.forEach(({ reject }) => reject(new Error("Firefox has gone")));
  socket.onmessage = ({ data }) => {
    const { type, id, result, message, params } = JSON.parse(data);
    if (type === "success") waiting[id].resolve(result);
    else if (type === "error") waiting[id].reject(new Error(message));
    else if (params.level === "error") faults.push(params.text);
  };
  function call<Result>(method: string, params: object): Promise<Result> {
    const id = waiting.push(Promise.withResolvers()) - 1;
    socket.send(JSON.stringify({ id, method, params }));
    return waiting[id].promise as Promise<Result>;
  }
  await once(socket, "open");
  await call("session.new", { capabilities: {} });
  await call("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await call<{ context: string }>("browsingContext.create", { type: "tab" });
  const send: Tab["send"] = (method, params) => call(method, { context, ...params });
  return {
    faults,
    send,
    async until(probe) {
      const question = {
        expression: `JSON.stringify((${probe})())`,
        target: { context },
        awaitPromise: false,
      };
      for (const end = Date.now() + PATIENCE_MILLISECONDS; Date.now() < end;) {
        const { result } = await call<{ result?: { value?: string } }>("script.evaluate", question);
        const value = JSON.parse(result?.value ?? "null");
        if (value) return value;
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      throw new Error(`This never came true: ${probe}`);
    },
    type(keys): Promise<void> {
      const actions = [...keys].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
      return send("input.performActions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
  };
}
