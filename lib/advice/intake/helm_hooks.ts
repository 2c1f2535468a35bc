/** `helm template` prints every hook, but an install or upgrade runs only some. */
import { isRecord, own } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";

/** Whether it is made only by `helm test`, a rollback or an uninstall. */
export function isIdleHook({ value }: Document): boolean {
  const metadata = isRecord(value) && value.metadata;
  const hooks = isRecord(metadata) && isRecord(metadata.annotations) &&
    own(metadata.annotations, "helm.sh/hook");
  return typeof hooks === "string" && !/install|upgrade/.test(hooks);
}
