/** A rough grammar of each little language that Podlab reads. */
import { fc } from "../../lib/dev_deps.ts";
import { NUMBERS, sequence, several, words } from "./text.ts";

const maybe = (part: fc.Arbitrary<string>): fc.Arbitrary<string> => fc.oneof(fc.constant(""), part);

export const QUANTITIES = sequence(NUMBERS, maybe(words("n u m k M G E Ki Mi Gi Ei e3 E-9 e+100 GB")));

const KEYS = words("app a.io/b constructor __proto__ kubernetes.io/hostname");
export const SELECTORS = several(
  fc.oneof(
    sequence(maybe(words("!")), KEYS),
    sequence(KEYS, words("= == != > <"), maybe(fc.oneof(NUMBERS, words("web db")))),
    sequence(KEYS, " ", words("in notin"), " (", several(maybe(words("web db")), ","), ")"),
  ),
  ",",
);

const FIELDS = words(".items .spec .metadata .name .containers .* ..name .. .length .constructor ['kind']");
const PATHS = several(fc.oneof(
  FIELDS,
  words(".items[*] [*] @ $"),
  sequence("[", several(maybe(NUMBERS), ":", 3), "]"),
  sequence("[", several(NUMBERS, ","), "]"),
  sequence(
    "[?(@",
    FIELDS,
    maybe(sequence(words("== != < >="), fc.oneof(NUMBERS, words('"a" true @')))),
    ")]",
  ),
));
export const TEMPLATES = several(fc.oneof(
  sequence("{", PATHS, "}"),
  sequence("{range ", PATHS, "}{", PATHS, '}{"\\n"}{end}'),
  words('{end} text {"\\u00e9"} {1.5}'),
));

const WORDS = several(
  fc.oneof(
    words(`a 'b' "$x" $x \${x} \${x:-d} \${#x} \${x%a*} $? $(echo) {a,b} {1..3} \\$ * [a- $'\\n'`),
    sequence("$((", NUMBERS, words("+ - * / % ** < &&"), NUMBERS, "))"),
    NUMBERS,
  ),
  " ",
);
const OPTIONS = words(
  String.raw`-n -c -E -v -o -i -k2 -t, -d -f1 -l -r -z -eq = s/a/b/g 's/\(/\1/' 1,2p '%5s%d' '(' a-z z-a ]`,
);
const SIMPLE = sequence(
  words("echo printf grep sed sort head tail wc cut tr uniq cat seq test [ read export set unset x=1 exit"),
  " ",
  several(fc.oneof(OPTIONS, WORDS), " ", 3),
  maybe(fc.constantFrom(" >f", " 2>&1", " <f", " <<<a", " >>f")),
);
const PIPELINES = sequence("echo a b | ", several(SIMPLE, " | ", 2));
export const SCRIPTS = several(
  fc.oneof(
    PIPELINES,
    sequence(SIMPLE, words("&& || ;"), SIMPLE),
    sequence("x=$(", PIPELINES, ")"),
    sequence("for x in ", WORDS, "; do ", SIMPLE, "; done"),
    sequence("if ", SIMPLE, "; then ", SIMPLE, "; else ", SIMPLE, "; fi"),
    sequence("cat <<", words("EOF 'EOF' -EOF"), "\n", WORDS, "\nEOF"),
  ),
  "\n",
  3,
);

export const LESSONS = sequence(
  "# Title\n\n",
  several(
    fc.oneof(
      sequence("```console\n$ ", SCRIPTS, "\noutput\n```"),
      sequence("```", words("yaml csv sh ts"), "\n# ", words("a.yaml __proto__.csv"), "\na: 1\n```"),
      sequence("<!-- cluster: ", words("nodes=lab nodes= seed=1 seed=x zones=2"), " -->"),
      sequence("<!-- ", words("expect expect-not match source needs"), ": ", words("a /(/ /a+/ ["), " -->"),
      words("<details> </details> Prose."),
    ),
    "\n",
    6,
  ),
);

const TIMES = words("0 30 60 90s 2m 1h 10:00 00:01:30 2024-01-01T00:00:00Z 2024-13-45 1700000000 -1");
export const PROFILES = fc.constantFrom(",", ";", "\t").chain((comma) =>
  fc.oneof(
    fc.constant(["time,cpu,memory", "0,100m,1Gi", "60,2,64Mi"].join("\n").replaceAll(",", comma)),
    sequence(
      words("time seconds timestamp minute"),
      comma,
      several(words('cpu memory "cpu" cpu_cores memory(Mi) other'), comma, 2),
      "\n",
      several(sequence(TIMES, comma, several(fc.oneof(words('100m 1 "2"'), QUANTITIES), comma, 2)), "\n"),
    ),
  )
);
