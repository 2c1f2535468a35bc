/** The client's side of a served cluster. Nothing is sent until the server has shown the kubeconfig's certificate. */
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { InputError } from "../../base/errors.ts";
import type { Access } from "./kubeconfig.ts";
import { COMMAND_PATH, MAX_COMMAND_BYTES, type SentCommand, type SentResult } from "./wire.ts";

const PATIENCE_MS = 2000;

/** A server that accepts and then says nothing may only be busy or suspended, so it counts. */
export function isServing({ url, certificate }: Access): Promise<boolean> {
  const { hostname: host, port } = new URL(url);
  return new Promise((resolve) => {
    const end = (answer: boolean): void => (socket.destroy(), resolve(answer));
    const socket = connect({ host, port: Number(port || 443), ca: certificate }, () => end(true));
    socket.on("error", () => end(false)).setTimeout(PATIENCE_MS, () => end(true));
  });
}

export async function sendCommand(access: Access, command: SentCommand): Promise<SentResult> {
  const body = new TextEncoder().encode(JSON.stringify(command));
  if (body.length > MAX_COMMAND_BYTES) {
    throw new InputError(
      "the command and its input are over 3 MiB, which is all that a served cluster takes",
    );
  }
  const { status, answer } = await post(access, body).catch((error) => {
    // Only the network's errors have a code. A missing permission has none.
    if (!error.code) throw error;
    throw new InputError(`podlab serve is not running at ${access.url} (${error.code})`);
  });
  if (status !== 200) throw new InputError(`${access.url} refused the command: ${answer.message}`);
  return answer;
}

async function post({ url, certificate: ca, token }: Access, body: Uint8Array) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Length": body.length };
  const sent = request(url + COMMAND_PATH, { method: "POST", ca, headers, agent: false }).end(body);
  const [response]: IncomingMessage[] = await once(sent, "response");
  return { status: response.statusCode, answer: JSON.parse(await text(response)) };
}
