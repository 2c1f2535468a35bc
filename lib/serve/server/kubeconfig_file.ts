/** The kubeconfig on disk. Only a file that is wholly Podlab's, and that no server uses, is ever replaced. */
import * as fs from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import process from "node:process";
import { InputError } from "../../base/errors.ts";
import { newSecret } from "./guards.ts";
import { type Access, accessIn, holdsOnly, kubeconfigText } from "./kubeconfig.ts";

const OWNER_ONLY = 0o600;
const LARGEST_OWN_FILE = 1 << 16;
const MOST_LINKS = 40;
const ADVICE = "name another file with --kubeconfig";

/** Throws unless the path is free or stale. A stale file goes at once, so that nobody takes it for readiness. */
export async function claimKubeconfig(path: string): Promise<void> {
  const refusal = (why: string) => new InputError(`${why}; ${ADVICE}`, { file: path });
  // A file system may ignore case.
  if (destination(path).toLowerCase() === destination(join(homedir(), ".kube", "config")).toLowerCase()) {
    throw refusal("Podlab never touches ~/.kube/config");
  }
  const found = explaining(path, () => {
    fs.accessSync(dirname(path), fs.constants.W_OK);
    return fs.lstatSync(path, { throwIfNoEntry: false });
  });
  if (!found) return;
  if (!found.isFile()) {
    throw refusal(`it is ${found.isDirectory() ? "a folder" : "a link or a special file"}`);
  }
  const text = textOf(path);
  const access = accessIn(text);
  if (!access) throw refusal("it exists, and Podlab did not write it");
  if (!holdsOnly(text, access)) throw refusal("it has been edited since Podlab wrote it");
  const { isServing } = await import("./client.ts");
  if (await isServing(access) || textOf(path) !== text) {
    throw refusal(`the server at ${access.url} is using it`);
  }
  explaining(path, () => fs.rmSync(path, { force: true }));
}

/** The file appears whole, and no one else can read it at any moment. */
export function writeKubeconfig(path: string, access: Access): void {
  const draft = join(dirname(path), `.podlab-${newSecret().slice(0, 16)}`);
  explaining(path, () => {
    try {
      fs.writeFileSync(draft, kubeconfigText(access), { mode: OWNER_ONLY, flag: "wx" });
      moveUnlessTaken(draft, path);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** Unlike a rename, a link fails if a file has come since the claim. Some file systems have no links. */
function moveUnlessTaken(from: string, to: string): void {
  try {
    fs.linkSync(from, to);
  } catch (error) {
    if (fs.lstatSync(to, { throwIfNoEntry: false })) throw error;
    fs.renameSync(from, to);
  }
}

/** False if the file stays, because it is no longer just what this server wrote. */
export function removeKubeconfig(path: string, own: Access): boolean {
  const text = textOf(path);
  if (!holdsOnly(text, { ...own, namespace: accessIn(text)?.namespace })) return !fs.existsSync(path);
  explaining(path, () => fs.rmSync(path, { force: true }));
  return true;
}

/** Empty for anything that cannot be Podlab's. */
function textOf(path: string): string {
  try {
    const found = fs.lstatSync(path);
    return found.isFile() && found.size <= LARGEST_OWN_FILE ? fs.readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}

/** Where a write to the path would land, even through links to what does not exist yet. */
function destination(path: string, links = 0): string {
  if (dirname(path) === path) return resolve(process.cwd(), path);
  const place = join(destination(dirname(path), links), basename(path));
  try {
    return links > MOST_LINKS
      ? place
      : destination(resolve(dirname(place), fs.readlinkSync(place)), links + 1);
  } catch {
    return place;
  }
}

function explaining<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code = "", message } = error as { code?: string; message: string };
    const cause = {
      ENOENT: "its folder does not exist",
      ENOTDIR: "its folder is a file",
      EACCES: "permission denied",
      EEXIST: "another file has just taken its name",
    }[code];
    throw new InputError(`cannot write it: ${cause ?? message}`, { file: path });
  }
}
