/** What an unquoted YAML scalar means to kubectl: YAML 1.1, without dates or base 60. */

export type Scalar = string | number | boolean | null;

const spellings = (words: string, value: Scalar): [string, Scalar][] =>
  words.split(" ").map((word) => [word, value]);

const WORDS = new Map([
  ...spellings("y Y yes Yes YES true True TRUE on On ON", true),
  ...spellings("n N no No NO false False FALSE off Off OFF", false),
  ...spellings(" ~ null Null NULL", null),
  ...spellings(".inf .Inf .INF +.inf +.Inf +.INF", Infinity),
  ...spellings("-.inf -.Inf -.INF", -Infinity),
  ...spellings(".nan .NaN .NAN", NaN),
]);
const LONGEST_WORD = 5;

export function resolveScalar(text: string): Scalar {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!"0123456789+-.".includes(text[0])) return text;
  const [, sign, digits] = /^([-+]?)(.*)$/s.exec(text.replaceAll("_", ""))!;
  const size = magnitudeOf(digits);
  if (!Number.isFinite(size)) return text;
  return sign === "-" && size !== 0 ? -size : size;
}

function magnitudeOf(digits: string): number {
  if (/^0[0-7]+$/.test(digits)) return parseInt(digits, 8);
  const isNumber = /^(0x[\da-f]+|0o[0-7]+|0b[01]+|(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?)$/i.test(digits);
  return isNumber ? Number(digits) : NaN;
}
