/** Finds the real clients at their pinned versions, and installs one from conda-forge where it is missing. */
import { KUBERNETES_VERSION } from "../../props/conformance/harness/programs.ts";
import { execute, outputOf } from "../process.ts";

const CLIENTS = {
  kubectl: {
    version: KUBERNETES_VERSION,
    condaName: "kubernetes-client",
    variable: "PODLAB_K8S_BIN",
    versionArguments: ["version", "--client"],
  },
  helm: {
    version: "4.2.0",
    condaName: "kubernetes-helm",
    variable: "PODLAB_CLIENTS_BIN",
    versionArguments: ["version", "--short"],
  },
  k9s: {
    version: "0.50.18",
    condaName: "k9s",
    variable: "PODLAB_CLIENTS_BIN",
    versionArguments: ["version", "--short"],
  },
};

export type Client = keyof typeof CLIENTS;

const found = new Map<Client, Promise<string>>();

/** Its path: in the folder that its variable names, on PATH, or in the user's cache. */
export function findClient(client: Client): Promise<string> {
  if (!found.has(client)) found.set(client, search(client));
  return found.get(client)!;
}

async function search(client: Client): Promise<string> {
  const { version, condaName, variable } = CLIENTS[client];
  const cache = `${Deno.env.get("XDG_CACHE_HOME") || `${Deno.env.get("HOME")}/.cache`}/podlab`;
  const prefix = `${cache}/${client}-${version}`;
  const folders = [
    Deno.env.get(variable),
    ...Deno.env.get("PATH")?.split(":") ?? [],
    `${cache}/k8s-${KUBERNETES_VERSION}/bin`,
    `${prefix}/bin`,
  ];
  for (const folder of folders.filter(Boolean)) {
    if (await isPinned(`${folder}/${client}`, client)) return Deno.realPath(`${folder}/${client}`);
  }
  const install = ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `${condaName}=${version}`];
  await outputOf(execute("micromamba", install)).catch((cause) => {
    throw new Error(
      `Cannot find ${client} ${version}. Install micromamba, or set ${variable} to a folder that holds it.`,
      { cause },
    );
  });
  return `${prefix}/bin/${client}`;
}

async function isPinned(path: string, client: Client): Promise<boolean> {
  const { version, versionArguments } = CLIENTS[client];
  const stdout = await outputOf(execute(path, versionArguments)).catch(() => "");
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0] === version;
}
