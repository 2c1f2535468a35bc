export const KUBERNETES_VERSION = "1.34.3";

const VERSION_ARGUMENTS = {
  "etcd": undefined,
  "kube-apiserver": ["--version"],
  "kube-scheduler": ["--version"],
  "kube-controller-manager": ["--version"],
  "kubectl": ["version", "--client"],
};

export type Program = keyof typeof VERSION_ARGUMENTS;
export type Programs = Record<Program, string>;

export class MissingProgramsError extends Error {
  constructor(missing: string[], where: string) {
    const prefix = `~/.cache/podlab/k8s-${KUBERNETES_VERSION}`;
    const packages = `kubernetes-server=${KUBERNETES_VERSION} kubernetes-client=${KUBERNETES_VERSION} etcd`;
    super(
      `Cannot find ${
        missing.join(", ")
      } for Kubernetes ${KUBERNETES_VERSION} ${where}. To install them:\n\n` +
        `  micromamba create -y -p ${prefix} -c conda-forge ${packages} && export PODLAB_K8S_BIN=${prefix}/bin`,
    );
  }
}

async function isUsable(path: string, program: Program): Promise<boolean> {
  const args = VERSION_ARGUMENTS[program];
  try {
    const { success, stdout } = await new Deno.Command(path, { args: args ?? ["--version"] }).output();
    const version = /v(\d+\.\d+\.\d+)/.exec(new TextDecoder().decode(stdout))?.[1];
    return success && (!args || version === KUBERNETES_VERSION);
  } catch {
    return false;
  }
}

async function search(): Promise<Programs> {
  const chosen = Deno.env.get("PODLAB_K8S_BIN");
  const folders = chosen ? [chosen] : (Deno.env.get("PATH") ?? "").split(":").filter(Boolean);
  const programs = Object.keys(VERSION_ARGUMENTS) as Program[];
  const found: Partial<Programs> = {};
  await Promise.all(programs.map(async (program) => {
    for (const folder of folders) {
      if (!await isUsable(`${folder}/${program}`, program)) continue;
      found[program] = `${await Deno.realPath(folder)}/${program}`;
      return;
    }
  }));
  const missing = programs.filter((program) => !found[program]);
  if (missing.length > 0) throw new MissingProgramsError(missing, chosen ? `in ${chosen}` : "on PATH");
  return found as Programs;
}

let searched: Promise<Programs> | undefined;

/** Each program's path: in PODLAB_K8S_BIN if that is set, or else the first of the right version on PATH. */
export function findPrograms(): Promise<Programs> {
  return searched ??= search();
}
