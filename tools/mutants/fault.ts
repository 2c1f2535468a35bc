/** A realistic mistake in a rule, which the laws alone must catch. */
export interface Fault {
  name: string;
  /** The file to change, from the root of the repository. */
  file: string;
  /** Text that occurs exactly once in the file. */
  from: string;
  to: string;
  /** The file of props/laws that should catch it, such as `quota_test.ts`. It is tried first. */
  chapter: string;
}

const FAULTS_FOLDER = new URL("faults/", import.meta.url);

/** The faults of each file of faults/, by the file's name. */
export async function loadFaults(): Promise<Map<string, Fault[]>> {
  const byArea = new Map<string, Fault[]>();
  for (const name of Array.from(Deno.readDirSync(FAULTS_FOLDER), ({ name }) => name).sort()) {
    byArea.set(name, (await import(new URL(name, FAULTS_FOLDER).href)).faults);
  }
  return byArea;
}

/** Why the fault cannot be applied to the tree at `root`, if it cannot. */
export function whyStale(fault: Fault, root: string): string | undefined {
  const missing = [fault.file, `props/laws/${fault.chapter}`].find((path) => !exists(`${root}/${path}`));
  if (missing) return `${missing} does not exist`;
  if (fault.from === fault.to) return "it changes nothing";
  const count = Deno.readTextFileSync(`${root}/${fault.file}`).split(fault.from).length - 1;
  return count === 1 ? undefined : `${JSON.stringify(fault.from)} occurs ${count} times in ${fault.file}`;
}

function exists(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}
