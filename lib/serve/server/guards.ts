/** Who may come in. Loopback alone keeps out neither other users nor the pages in a browser. */
import { timingSafeEqual } from "node:crypto";

export function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function presents({ headers }: Request, secret: string): boolean {
  const [, token = ""] = /^bearer +(.*)$/i.exec(headers.get("Authorization") ?? "") ?? [];
  const [given, wanted] = [token, secret].map((text) => new TextEncoder().encode(text));
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

/** Why the request seems to come from another site's page, as after DNS rebinding, if it does. */
export function foreignness({ url, headers }: Request): string | undefined {
  const { protocol, host: own } = new URL(url);
  const hosts = [own, own.replace(/^[^:]+/, "localhost")];
  const usualPort = protocol === "https:" ? /:443$/ : /:80$/;
  const host = headers.get("Host")?.toLowerCase().replace(usualPort, "") ?? "";
  const origin = headers.get("Origin");
  if (!hosts.includes(host)) return `Podlab answers only to the Host ${hosts.join(" or ")}`;
  if (origin !== null && origin !== `${protocol}//${host}`) {
    return "Podlab refuses requests from another Origin";
  }
}

/** The refusal as the API server would word it, which clients know how to show. */
export function denial(code: number, reason: string, message: string): Response {
  const status = { kind: "Status", apiVersion: "v1", metadata: {}, status: "Failure", message, reason, code };
  return Response.json(status, { status: code });
}
