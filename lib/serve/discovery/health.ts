/** `/healthz`, `/livez` and `/readyz`. A server that answers at all is healthy, so `ping` is the only check. */
import type { Exchange } from "../http/exchange.ts";

export const HEALTH_PATHS = ["/healthz", "/livez", "/readyz"];

export function plainText(text: string, status = 200): Response {
  const headers = { "Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff" };
  return new Response(text, { status, headers });
}

/** Undefined for any other path. */
export function health({ path, query }: Exchange): Response | undefined {
  if (HEALTH_PATHS.some((root) => path === `${root}/ping`)) return plainText("ok");
  if (!HEALTH_PATHS.includes(path)) return undefined;
  return plainText(query.has("verbose") ? `[+]ping ok\n${path.slice(1)} check passed\n` : "ok");
}
