/** The columns of role bindings and of requests for a certificate. */
import { formatAge } from "../age.ts";
import { AGE, type Column, column, columnsFor, NAME, NONE, wide } from "./column.ts";

interface RoleBinding {
  roleRef?: { kind: string; name: string };
  subjects?: { kind: string; name: string; namespace?: string }[];
}

interface SigningRequest {
  spec?: { signerName?: string; username?: string; expirationSeconds?: number };
  status?: { conditions?: { type: string }[]; certificate?: string };
}

const subjectsOf = (wanted: string) => ({ subjects = [] }: RoleBinding): string =>
  subjects.filter(({ kind }) => kind === wanted)
    .map(({ name, namespace = "" }) => wanted === "ServiceAccount" ? `${namespace}/${name}` : name).join(
      ", ",
    );

function progressOf({ status }: SigningRequest): string {
  const has = (wanted: string): boolean => status?.conditions?.some(({ type }) => type === wanted) ?? false;
  const verdict = ["Denied", "Approved"].find(has) ?? "Pending";
  return [verdict, has("Failed") && "Failed", status?.certificate && "Issued"].filter(Boolean).join(",");
}

const BINDING = columnsFor<RoleBinding>(
  NAME,
  column("Role", ({ roleRef }) => `${roleRef?.kind}/${roleRef?.name}`),
  AGE,
  wide("Users", subjectsOf("User")),
  wide("Groups", subjectsOf("Group")),
  wide("ServiceAccounts", subjectsOf("ServiceAccount")),
);

export const ACCESS_COLUMNS: Record<string, Column[]> = {
  RoleBinding: BINDING,
  ClusterRoleBinding: BINDING,
  CertificateSigningRequest: columnsFor<SigningRequest>(
    NAME,
    AGE,
    column("SignerName", ({ spec }) => spec?.signerName || NONE),
    column("Requestor", ({ spec }) => spec?.username),
    column(
      "RequestedDuration",
      ({ spec }) => spec?.expirationSeconds ? formatAge(spec.expirationSeconds) : NONE,
    ),
    column("Condition", progressOf),
  ),
};
