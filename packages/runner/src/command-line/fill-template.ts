import { isObject, type JsonObject, type JsonSchema, ScError } from "@sc/core/lite";
import { givenValue, listOf, valueText } from "./value-text.js";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/**
 * A `run` vector with its placeholders filled, once, and then the other arguments as options. A
 * word whose argument is neither given nor has a default is left out, along with its flag.
 */
export function fillTemplate(
  run: readonly string[],
  parameters: JsonSchema,
  args: JsonObject,
  baseDir: string,
): string[] {
  const properties = isObject(parameters.properties) ? parameters.properties : {};
  const required = listOf(parameters.required);
  const isArgument = (name: string) =>
    name !== "baseDir" && (Object.hasOwn(properties, name) || Object.hasOwn(args, name));
  const argument = (name: string) => {
    const schema = givenValue(properties, name);
    return givenValue(args, name) ?? (isObject(schema) ? givenValue(schema, "default") : undefined);
  };

  const used = new Set<string>();
  const words: string[] = [];
  let skipped: string | undefined;
  run.forEach((word, index) => {
    const names = [...word.matchAll(PLACEHOLDER)].map(([, name = ""]) => name).filter(isArgument);
    for (const name of names) used.add(name);
    const absent = names.find((name) => argument(name) === undefined);
    const isFlagValue = index > 1 && isFlagFor(run[index - 1] ?? "", names[0] ?? "");
    const isPositional = names.length > 0 && !isFlagValue && !word.startsWith("-");

    if (absent !== undefined) {
      if (required.includes(absent) || index === 0 || names.length > 1) {
        const message = `This tool needs "${absent}". Give its arguments by name.`;
        throw new ScError("scripts/needs-named-arguments", message);
      }
      if (isFlagValue) words.pop();
      if (isPositional) skipped = absent;
    } else if (isPositional && skipped !== undefined) {
      const message = `Give "${skipped}" too: it comes before "${names[0]}" on the command line, and can't be skipped.`;
      throw new ScError("scripts/skipped-positional", message);
    } else {
      const fill = (item?: unknown) =>
        word.replace(PLACEHOLDER, (whole, name: string) => {
          if (name === "baseDir") return baseDir;
          return isArgument(name) ? valueText(item === undefined ? argument(name) : item) : whole;
        });
      const items = names.length === 1 ? listOf(argument(names[0] ?? "")) : [undefined];
      const flag = isFlagValue ? words.splice(-1) : [];
      for (const item of items) words.push(...flag, fill(item));
    }
  });

  const others = Object.keys(args).filter((name) => !used.has(name));
  return [...words, ...others.flatMap((name) => optionWords(name, givenValue(args, name)))];
}

/** True of `--kind` and `-k` for `kind`. Any other flag may be a switch, and so stays. */
function isFlagFor(word: string, name: string): boolean {
  const plain = (text: string) => text.replace(/[-_]/g, "").toLowerCase();
  return /^--?\w[\w-]*$/.test(word) && plain(name).startsWith(plain(word));
}

function optionWords(name: string, value: unknown): string[] {
  if (typeof value === "boolean") return value ? [`--${name}`] : [];
  return listOf(value).map((item) => `--${name}=${valueText(item)}`);
}
