/** `-o sarif`: version 2.1.0, for code scanning. */
import { FINDING_RULES } from "../../advice/finding_rules.ts";
import { identityOf } from "../../advice/listing.ts";
import { hashText } from "../../base/hash.ts";
import { addCount } from "../../base/numbers.ts";
import { type Digest, type Entry, fullText, levelOf, printable } from "./digest.ts";
import { isFile, uriOf } from "./paths.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

export function sarif({ verdict, headline, entries }: Digest): string {
  const ids = [...new Set(entries.map(({ rule }) => rule))].sort();
  const seen = new Map<string, number>();
  const results = entries.map((entry) => {
    const identity = identityOf(entry);
    addCount(seen, identity);
    return {
      ruleId: entry.rule,
      ruleIndex: ids.indexOf(entry.rule),
      level: levelOf(entry),
      message: messageOf(fullText(entry)),
      locations: locationsOf(entry),
      partialFingerprints: { "podlabIdentity/v1": `${fingerprint(identity)}:${seen.get(identity)}` },
      baselineState: entry.baseline,
    };
  });
  const rules = ids.map((id) => ({ id, shortDescription: { text: FINDING_RULES[id] } }));
  const isBad = verdict === "badInput";
  const run = {
    tool: { driver: { name: "Podlab", rules } },
    invocations: [{
      executionSuccessful: !isBad,
      toolExecutionNotifications: [{ level: isBad ? "error" : "note", message: messageOf(headline) }],
    }],
    results,
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

/** SARIF reads `{0}` as a placeholder, and `[text](target)` as a link. */
function messageOf(words: string): { text: string } {
  const text = printable(words).replace(/[{}]/g, "$&$&");
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

function locationsOf({ file, line, object, namespace }: Entry): object[] | undefined {
  if (!isFile(file) && !object) return undefined;
  const fullyQualifiedName = printable([namespace, object].filter(Boolean).join("/"));
  return [{
    ...isFile(file) && {
      physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line || 1 } },
    },
    ...object && { logicalLocations: [{ fullyQualifiedName, kind: "resource" }] },
  }];
}

/** The hash has only 32 bits, so the second half reads the text backwards. */
function fingerprint(identity: string): string {
  return [identity, [...identity].reverse().join("")]
    .map((text) => hashText(text).toString(16).padStart(8, "0")).join("");
}
