/** The rules for names, keys and values. Each gives the API server's complaints, or none. */
import { remembering } from "../../base/records.ts";

export type TextRule = (text: string) => string[];

/** A rule of a longest length in bytes and a pattern. The API server quotes the pattern in its message. */
function patternRule(longest: number, pattern: string, demand: string, examples: string[]): TextRule {
  const regex = new RegExp(`^(?:${pattern})$`);
  const shown = examples.map((example) => `'${example}', `).join(" or ");
  const mismatch = `${demand} (e.g. ${shown}regex used for validation is '${pattern}')`;
  const tooLong = `must be no more than ${longest} characters`;
  return (text) => {
    if (regex.test(text)) return text.length > longest ? [tooLong] : [];
    return byteLength(text) > longest ? [tooLong, mismatch] : [mismatch];
  };
}

/** A prefix may end in a dash, because more follows. */
export const asPrefix = (rule: TextRule): TextRule => (text) => rule(text.replace(/.-$/, "a"));

export function byteLength(text: string): number {
  return /^[\n -~]*$/.test(text) ? text.length : new TextEncoder().encode(text).length;
}

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const NAME = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ENDS = "and must start and end with an alphanumeric character";
const NAME_DEMAND = `consist of alphanumeric characters, '-', '_' or '.', ${ENDS}`;

export const dnsSubdomainProblems: TextRule = patternRule(
  253,
  `${LABEL}(\\.${LABEL})*`,
  `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', ${ENDS}`,
  ["example.com"],
);

const labelProblems = patternRule(
  63,
  LABEL,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', ${ENDS}`,
  ["my-name", "123-abc"],
);

export function dnsLabelProblems(text: string): string[] {
  const problems = labelProblems(text);
  if (problems.length === 0 || !text.includes(".") || dnsSubdomainProblems(text).length > 0) return problems;
  return problems.with(-1, "must not contain dots");
}

export const serviceNameProblems: TextRule = patternRule(
  63,
  "[a-z]([-a-z0-9]*[a-z0-9])?",
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', " +
    "start with an alphabetic character, and end with an alphanumeric character",
  ["my-name", "abc-123"],
);

export const labelValueProblems: TextRule = patternRule(
  63,
  `(${NAME})?`,
  `a valid label must be an empty string or ${NAME_DEMAND}`,
  ["MyValue", "my_value", "12345"],
);

const namePartProblems = patternRule(63, NAME, `must ${NAME_DEMAND}`, ["MyName", "my.name", "123-abc"]);

/** The rule for label keys and resource names: `name` or `example.com/name`. */
export function qualifiedNameProblems(text: string): string[] {
  return isQualifiedName(text) ? [] : faultsOfQualifiedName(text);
}

const isQualifiedName = remembering((text) => faultsOfQualifiedName(text).length === 0);

function faultsOfQualifiedName(text: string): string[] {
  const slash = text.indexOf("/");
  const name = text.slice(slash + 1);
  if (name.includes("/")) {
    const demand = namePartProblems("")[0];
    return [
      `a qualified name ${demand} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ];
  }
  const problems = namePartProblems(name).map((problem) => `name part ${problem}`);
  if (name === "") problems.unshift("name part must be non-empty");
  if (slash < 0) return problems;
  const ofPrefix = slash === 0 ? ["must be non-empty"] : dnsSubdomainProblems(text.slice(0, slash));
  return [...ofPrefix.map((problem) => `prefix part ${problem}`), ...problems];
}

const keyProblems = patternRule(
  253,
  "[-._a-zA-Z0-9]+",
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  ["key.name", "KEY_NAME", "key-name"],
);

/** The rule for the keys of a ConfigMap or Secret. */
export function configKeyProblems(text: string): string[] {
  if (text === "." || text === "..") return [`must not be '${text}'`];
  return [...keyProblems(text), ...text.startsWith("..") ? ["must not start with '..'"] : []];
}

export const percentProblems: TextRule = patternRule(
  Infinity,
  "[0-9]+%",
  "a valid percent string must be a numeric string followed by an ending '%'",
  ["1%", "93%"],
);

export const identifierProblems: TextRule = patternRule(
  Infinity,
  "[A-Za-z_][A-Za-z0-9_]*",
  "a valid C identifier must start with alphabetic character or '_', followed by a string of alphanumeric characters or '_'",
  ["my_name", "MY_NAME", "MyName"],
);

export const headerNameProblems: TextRule = patternRule(
  Infinity,
  "[-A-Za-z0-9]+",
  "a valid HTTP header must consist of alphanumeric characters or '-'",
  ["X-Header-Name"],
);

export function envNameProblems(text: string): string[] {
  if (/^[ -<>-~]*$/.test(text)) return [];
  return ["a valid environment variable name must consist only of printable ASCII characters other than '='"];
}

export function portNameProblems(text: string): string[] {
  const problems: string[] = [];
  if (byteLength(text) > 15) problems.push("must be no more than 15 characters");
  if (!/^[-a-z0-9]+$/.test(text)) {
    problems.push("must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)");
  }
  if (!/[a-z]/.test(text)) problems.push("must contain at least one letter (a-z)");
  if (text.includes("--")) problems.push("must not contain consecutive hyphens");
  if (text.startsWith("-") || text.endsWith("-")) problems.push("must not begin or end with a hyphen");
  return problems;
}

/** An IP address. The parts of an IPv4 one may have leading zeros. */
export function addressProblems(text: string): string[] {
  const parts = text.split(".");
  const isV4 = parts.length === 4 && parts.every((part) => /^\d+$/.test(part) && Number(part) < 256);
  const isV6 = /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);
  return isV4 || isV6 ? [] : ["must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)"];
}

/** The loosest rule, which every name obeys: it must be usable in a URL's path. */
export function pathSegmentProblems(text: string): string[] {
  if (text === "." || text === "..") return [`may not be '${text}'`];
  return ["/", "%"].filter((char) => text.includes(char)).map((char) => `may not contain '${char}'`);
}

export function cidrProblems(text: string): string[] {
  const [, address = "", bits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const isValid = addressProblems(address).length === 0 && Number(bits) <= (address.includes(":") ? 128 : 32);
  return isValid ? [] : ["must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)"];
}
