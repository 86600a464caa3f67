import type { Argument } from "@sc/core/scripts";
import { attributeOf, itemsOf } from "../../python/classes.js";
import { isExact } from "../../python/operators.js";
import { External, Instance, truthOf, type Value } from "../../python/values.js";
import { fitDefault, longestFlag } from "../../reading/arguments.js";
import { tidyHelp } from "../../reading/help-text.js";
import { type Declaration, recordIn } from "./command.js";

/** `"none"` where it is no argument, as `--version` is not; `undefined` where it can't be read. */
export function toArgument({
  isOption,
  words,
  settings,
}: Declaration): Argument | "none" | undefined {
  if (
    words.length === 0 ||
    !words.every((word): word is string => typeof word === "string" && isExact(word))
  )
    return undefined;
  const isOn = (name: string) => truthOf(settings.get(name)) === true;
  const spellings = words
    .filter((word) => isOption && /^[-/ ]/.test(word))
    .map((word) => word.split("/").map((part) => part.trim()));
  const flags = spellings.flatMap(([flag]) => flag || []);
  if (flags.includes("--version") && (isOn("is_eager") || settings.has("callback"))) return "none";
  const name = (
    words.find((word) => !isOption || /^\w+$/.test(word)) ?? longestFlag(flags).replace(/^-+/, "")
  )
    .replaceAll("-", "_")
    .toLowerCase();
  const given = settings.get("default");
  const fallback = given instanceof Instance ? attributeOf(given, "value") : given;
  const common = { name, flags, help: tidyHelp(settings.get("help")) };
  if (isOption && flags.length === 0) return undefined;

  const negation = spellings.find(([, off]) => off)?.[1];
  if (isOn("count"))
    return { ...common, kind: "count", type: "integer", arity: 0, required: false };
  if (isOn("is_flag") || negation || (settings.has("flag_value") && !settings.has("is_flag"))) {
    const base = { ...common, kind: "switch", type: "string", arity: 0, required: false } as const;
    const ownName = longestFlag(flags).replace(/^-+/, "").replaceAll("-", "_");
    // A flag that may store something other than true is named after itself: true gives the flag.
    if (!negation && (settings.has("flag_value") || (fallback === true && ownName !== name)))
      return { ...base, name: ownName };
    return { ...base, negation, default: typeof fallback === "boolean" ? fallback : undefined };
  }

  const declared = settings.get("type");
  const count = Array.isArray(declared)
    ? declared.length
    : (itemsOf(
        recordIn(declared)?.name === "Tuple" ? recordIn(declared)?.args.positional[0] : undefined,
      )?.length ??
      settings.get("nargs") ??
      1);
  if (typeof count !== "number" || (settings.has("nargs") && settings.get("nargs") === undefined))
    return undefined;
  const hasDefault = settings.has("default") && given !== null;
  // With no terminal to ask at, an option that would prompt must be given.
  const isNeeded = settings.has("required")
    ? isOn("required")
    : isOption
      ? isOn("prompt")
      : count > 0;
  const required = isNeeded && !hasDefault && !settings.has("envvar");
  const type = typeOf(declared, Array.isArray(fallback) ? fallback[0] : fallback);
  const repeats = (isOption && isOn("multiple")) || undefined;
  return {
    ...common,
    kind: "value",
    type,
    ...(type === "boolean" && { falseWord: "false" }),
    arity: count < 0 ? (required ? "+" : "*") : count > 1 || required || isOption ? count : "?",
    repeats,
    required,
    choices:
      type === "string"
        ? choicesOf(settings.get("choices") ?? recordIn(declared)?.args.positional[0])
        : undefined,
    default: fitDefault(fallback, type, Boolean(repeats) || count !== 1),
  };
}

/** With no type, Click goes by the default's. A default of `1.0` can't be told from `1`, so is an integer. */
function typeOf(declared: Value, fallback: Value): Argument["type"] {
  if (Array.isArray(declared)) {
    const types = new Set(declared.map((one) => typeOf(one, undefined)));
    return types.size === 1 ? typeOf(declared[0], undefined) : "string";
  }
  const name = declared instanceof External ? declared.name : (recordIn(declared)?.name ?? "");
  if (/^(?:int|INT|IntRange)$/.test(name)) return "integer";
  if (/^(?:float|FLOAT|FloatRange)$/.test(name)) return "number";
  if (/^(?:bool|BOOL)$/.test(name)) return "boolean";
  if (declared === undefined && typeof fallback === "boolean") return "boolean";
  if (declared !== undefined || typeof fallback !== "number") return "string";
  return Number.isInteger(fallback) ? "integer" : "number";
}

function choicesOf(value: Value): Argument["choices"] {
  const items = typeof value === "string" ? undefined : itemsOf(value);
  return items?.length &&
    items.every((item): item is string => typeof item === "string" && isExact(item))
    ? [...new Set(items)]
    : undefined;
}
