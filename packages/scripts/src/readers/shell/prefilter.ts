// Answers from the text alone what need not be parsed to be known.

const ARGUMENT = /\$\{?[1-9@*]|\$#|\$\{[#!][@#}]|\bgetopts\b|\bfor \w+ ?(?:;|\n|do\b)/;
const PARSING =
  /\$\{?[1-9]|\$\{[@*]:|\$\{![a-z]\}|\bgetopts\b|\bfor \w+ ?(?:;|\n|do\b|in "?\$\{?@)|="?\$\{?[*@]/;
/** A function whose body is indented, and one on a single line. Others are not recognised. */
const FUNCTION = /^(?:function )?[\w:-]+ ?\(\) *\{(?:\n(?:(?:[ \t].*)?\n)*\}| [^\n]*; *\})$/gm;
const AWK_PROGRAM = /\bawk [^'\n]{0,40}'[^']{0,400}'/g;
const ACTION = /^(?![ \t]*(?:#|$)|\w+=|(?:set|source|\.|export|readonly|declare) )/m;

/** Whether a script may read its arguments. One that does not is typed without being parsed. */
export function mayReadArguments(text: string): boolean {
  // A function gets the script's arguments only from code outside the functions.
  return ARGUMENT.test(text) && ARGUMENT.test(text.replace(FUNCTION, "").replace(AWK_PROGRAM, ""));
}

/** Whether a script may take its arguments apart, and not only pass them on. */
export function mayParseArguments(text: string): boolean {
  return PARSING.test(text);
}

/** Whether a file only defines functions and variables, for other scripts to include. */
export function onlyDefines(text: string): boolean {
  const rest = text.replace(FUNCTION, "");
  return rest.length < text.length && !ACTION.test(rest);
}
