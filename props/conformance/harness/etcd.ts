/** Looks beneath the API server: etcd sees every write, and deletes without finalizers or grace periods. */
import { sleep, waitFor } from "./waiting.ts";

/** Keys and values are in base64. */
interface Entry {
  key: string;
  value?: string;
}

export interface Etcd {
  quiet(ms: number): Promise<void>;
  /** Stores ASCII text under a key, past all validation. */
  put(key: string, value: string): Promise<void>;
  /** Gives a function that returns the store to what it holds now. */
  checkpoint(): Promise<() => Promise<void>>;
}

const SYSTEM_NAMESPACE = "(default|kube-system|kube-public|kube-node-lease)";
/** What the control plane writes for itself, and would write again. */
const HOUSEKEEPING = new RegExp(
  "^/registry/(leases/kube-system/|masterleases/|ranges/|" +
    `serviceaccounts/${SYSTEM_NAMESPACE}/default$|configmaps/${SYSTEM_NAMESPACE}/kube-root-ca.crt$)`,
);
const SETTLE_MS = 60;

export function connectEtcd(url: string): Etcd {
  async function call(
    method: string,
    body: object,
  ): Promise<{ header: { revision: string }; kvs?: Entry[] }> {
    const response = await fetch(`${url}/v3/kv/${method}`, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`etcd answered ${response.status}: ${await response.text()}`);
    return await response.json();
  }

  async function entriesUnder(folder: string, keysOnly: boolean): Promise<Entry[]> {
    // "0" follows "/", so the range holds exactly the folder.
    const range = { key: btoa(`${folder}/`), range_end: btoa(`${folder}0`), keys_only: keysOnly };
    return (await call("range", range)).kvs ?? [];
  }

  async function quiet(ms: number): Promise<void> {
    let seen = { revision: "", at: 0 };
    await waitFor("the control plane to stop writing", async () => {
      const { revision } = (await call("range", { key: btoa("/") })).header;
      if (revision !== seen.revision) seen = { revision, at: performance.now() };
      return performance.now() - seen.at >= ms;
    }, { everyMs: Math.max(10, ms / 5) });
  }

  async function checkpoint(): Promise<() => Promise<void>> {
    const kept = new Set((await entriesUnder("/registry", true)).map(({ key }) => key));
    const namespaces = await entriesUnder("/registry/namespaces", false);

    async function undoChanges(): Promise<boolean> {
      const added = (await entriesUnder("/registry", true))
        .filter(({ key }) => !kept.has(key) && !HOUSEKEEPING.test(atob(key)));
      const current = new Set((await entriesUnder("/registry/namespaces", false)).map(({ value }) => value));
      const success = [
        ...added.map(({ key }) => ({ request_delete_range: { key } })),
        ...namespaces.filter(({ value }) => !current.has(value))
          .map(({ key, value }) => ({ request_put: { key, value } })),
      ];
      if (success.length === 0) return true;
      await call("txn", { success });
      // A controller that has not yet seen the deletions may write once more.
      await sleep(SETTLE_MS);
      return false;
    }

    return async () => void await waitFor("an empty cluster", undoChanges, { everyMs: 0 });
  }

  async function put(key: string, value: string): Promise<void> {
    await call("put", { key: btoa(key), value: btoa(value) });
  }

  return { quiet, put, checkpoint };
}
