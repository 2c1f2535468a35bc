/** Serves a built site on loopback. Any server of static files would do. */
import { extname } from "node:path";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".png", "image/png"],
]);

/** Port 0 takes any that is free. */
export function serveSite(folder: string, port: number): Deno.HttpServer<Deno.NetAddr> {
  return Deno.serve({ hostname: "127.0.0.1", port, onListen(): void {} }, async ({ url }) => {
    // Parsing resolves every "..", and the path is never decoded, so it stays inside the folder.
    const path = new URL(url).pathname.replace(/\/$/, "/index.html");
    const type = TYPES.get(extname(path));
    const body = type && await Deno.readFile(folder + path).catch(() => undefined);
    if (!body) return new Response("Not found\n", { status: 404 });
    const headers = new Headers({ "content-type": type, "cache-control": "no-cache" });
    // A worker takes its policy from its own response, and not from the page.
    if (path.endsWith(".js")) headers.set("content-security-policy", "default-src 'none'; script-src 'self'");
    return new Response(body, { headers });
  });
}
