/** The API server's way to the kubelets, for `logs` and `exec`: a proxy that knows only the guests' addresses. */
import { createServer } from "node:http";
import { connect } from "node:net";

/** `routes` gives the loopback port that QEMU forwards to each "ADDRESS:PORT". Gives a function that closes it. */
export function openTunnel(socketPath: string, routes: Map<string, number>): () => void {
  const server = createServer().on("connect", ({ url }, client) => {
    const port = routes.get(url ?? "");
    if (port === undefined) return client.destroy();
    const kubelet = connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 Connected\r\n\r\n");
      client.pipe(kubelet).pipe(client);
    });
    kubelet.on("error", () => client.destroy());
    client.on("error", () => kubelet.destroy());
  });
  server.listen(socketPath);
  return () => void server.close();
}

export function egressConfiguration(socketPath: string): string {
  const connection = { proxyProtocol: "HTTPConnect", transport: { uds: { udsName: socketPath } } };
  return JSON.stringify({
    apiVersion: "apiserver.k8s.io/v1beta1",
    kind: "EgressSelectorConfiguration",
    egressSelections: [{ name: "cluster", connection }],
  });
}
