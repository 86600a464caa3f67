const ARGUMENT = /\$\{?[1-9@*]|\$#|\$\{[#!][@#}]|\bgetopts\b|\bfor \w+ ?(?:;|\n|do\b)/;
const PARSING =
  /\$\{?[1-9]|\$\{[@*]:|\$\{![a-z]\}|\bgetopts\b|\bfor \w+ ?(?:;|\n|do\b|in "?\$\{?@)|="?\$\{?[*@]/;

/** Whether a script may read its arguments. One that does not is typed without being parsed. */
export function mayReadArguments(text: string): boolean {
  return ARGUMENT.test(text);
}

/** Whether a script may take its arguments apart, and not only pass them on. */
export function mayParseArguments(text: string): boolean {
  return PARSING.test(text);
}
