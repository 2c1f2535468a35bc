import { isDeepStrictEqual } from "node:util";

const isBranch = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** A line for each place where two JSON values differ. */
export function differences(real: unknown, ours: unknown, path: string): string[] {
  if (isDeepStrictEqual(real, ours)) return [];
  if (!isBranch(real) || !isBranch(ours) || Array.isArray(real) !== Array.isArray(ours)) {
    return [`${path}\n    real: ${JSON.stringify(real)}\n    ours: ${JSON.stringify(ours)}`];
  }
  return Object.keys({ ...real, ...ours }).flatMap((key) =>
    differences(real[key], ours[key], `${path}.${key}`)
  );
}

/** What Podlab is known to leave out, by the place that it is missing from. docs/reference/serve.md lists it. */
export const KNOWN_OMISSIONS: Record<string, RegExp> = {
  "discovery's hash of the version that etcd stores": /\.storageVersionHash\n/,
  "the second copy of a cause that the real server states twice": /\.causes\.1\n.*no new finalizers/,
  "OpenAPI's schemas of the scale subresource": /^the schemas .*\.autoscaling\.v1\.Scale\w*\n/,
  "OpenAPI's unions": /^the schemas .*\.x-kubernetes-unions\n/,
  "OpenAPI's allowed values for the entries of a list or map":
    /^the schemas .*\.(items|additionalProperties)\.enum\n/,
  "OpenAPI's empty default for the name in a reference": /^the schemas .*\.name\.default\n +real: ""\n/,
  "OpenAPI's kind on a schema from another group": /^the schemas .*Claim\.x-kubernetes-group-version-kind\n/,
};

export function shows(line: string, omission: RegExp): boolean {
  return omission.test(line) && line.endsWith("ours: undefined");
}
