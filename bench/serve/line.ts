/** A client of a served cluster, over TLS. */
import { accessIn } from "../../lib/serve/server/kubeconfig.ts";
import { type Api, connect } from "../../props/conformance/api.ts";

export interface Line {
  api: Api;
  /** The body of a GET, as it arrives. */
  open(path: string): Promise<ReadableStream<Uint8Array>>;
}

export function lineTo(kubeconfig: string): Line {
  const { url, token, certificate } = accessIn(Deno.readTextFileSync(kubeconfig))!;
  // Without HTTP/2, each watch has a connection of its own.
  const client = Deno.createHttpClient({ caCerts: [certificate], http2: false });
  return {
    api: connect({ server: url, token, client, signal: new AbortController().signal }),
    async open(path) {
      const response = await fetch(url + path, { client, headers: { authorization: `Bearer ${token}` } });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.body!;
    },
  };
}
