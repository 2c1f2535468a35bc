/** Backslash escapes. */

const NAMED = new Map([..."abefnrtv\\"].map((letter, index) => [letter, "\x07\b\x1b\f\n\r\t\v\\"[index]]));

/** `echo -e` wants a zero before an octal code, where printf's format and `$'...'` also unescape quotes. */
const ESCAPE = {
  echo: /\\(?:(0[0-7]{0,3})|x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|([abefnrtv\\]))/g,
  format: /\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|([abefnrtv\\'"]))/g,
};

export function unescape(text: string, dialect: keyof typeof ESCAPE): string {
  return text.replace(ESCAPE[dialect], (_, octal?: string, byte?: string, unit?: string, letter?: string) => {
    if (letter !== undefined) return NAMED.get(letter) ?? letter;
    return String.fromCharCode(octal === undefined ? parseInt((byte ?? unit)!, 16) : parseInt(octal, 8));
  });
}
