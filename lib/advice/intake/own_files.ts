/** Podlab's own files among the manifests. No cluster would take them, and none is dropped without a word. */
import { InputError, orFault } from "../../base/errors.ts";
import { groupsOf } from "../../base/records.ts";
import { someOf } from "../../base/text.ts";
import type { WorldOptions } from "../../cluster/bootstrap.ts";
import { isPoolFile, readPools } from "../../cluster/pools/file.ts";
import { nodeOptions } from "../../cluster/pools/plan.ts";
import type { Document, Manifests } from "../../manifest/documents.ts";
import { describeUse, isOwnFile, PROJECT_KIND, type ProjectUse } from "../../manifest/own_files.ts";
import type { Finding } from "../findings.ts";

/** Pools stand for Nodes, unless the options choose the nodes. */
export function withoutOwnFiles<Options extends WorldOptions & { project?: ProjectUse }>(
  { documents, errors }: Manifests,
  options: Options,
): { manifests: Manifests; options: Options; notes: Finding[] } {
  const { pools = [], projects = [], others = [] } = groupsOf(
    documents,
    (each) => isPoolFile(each) ? "pools" : isOwnFile(each.value, PROJECT_KIND) ? "projects" : "others",
  );
  const notes: Finding[] = [];
  const note = (message: string, { file, line }: Partial<Document>, rule: Finding["rule"] = "input"): void =>
    void notes.push({ severity: "note", object: "", rule, message, file, line });
  const { project } = options;
  if (project) note(describeUse(project), project, "project");
  for (const each of projects.filter(({ value }) => !project?.isSame(value))) {
    note("this project file is not in use", each);
  }
  const chosen = orFault(() => {
    const read = pools.flatMap((document) => {
      const own = readPools(document);
      const names = own.map(({ name }) => name);
      const unused = names.filter((name) => !options.pools?.some((pool) => pool.name === name));
      if (options.nodes === undefined) note(`the nodes come from these pools: ${someOf(names)}`, document);
      else if (unused.length > 0) {
        note(`left out these pools, as --nodes gives others: ${someOf(unused)}`, document);
      }
      return own;
    });
    return read.length > 0 && options.nodes === undefined ? nodeOptions(read) : {};
  });
  if (others.length === 0 && documents.length > 0 && errors.length === 0 && pools.length === 0) {
    errors = [new InputError("found no objects, only a project file", projects[0])];
  }
  return chosen instanceof InputError
    ? { manifests: { documents: others, errors: [...errors, chosen] }, options, notes }
    : { manifests: { documents: others, errors }, options: { ...options, ...chosen }, notes };
}
