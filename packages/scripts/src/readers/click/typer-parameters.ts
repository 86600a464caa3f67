import { itemsOf } from "../../python/classes.js";
import { evaluate } from "../../python/evaluate.js";
import type { Scope } from "../../python/scope.js";
import { inside, parseStatement, type Syntax, splitAtCommas } from "../../python/syntax.js";
import { type Callable, Class, External, type Value } from "../../python/values.js";
import { type Declaration, type RecordedCall, recordIn } from "./command.js";

/** What a parameter's annotation says, in Click's terms. */
interface Annotation {
  readonly settings: Map<string, Value>;
  /** The `Option(…)` or `Argument(…)` inside `Annotated[…]`. */
  info?: RecordedCall;
}

/** The parameters of a Typer function, as the Click declarations that Typer makes of them. */
export function typerDeclarations({ signature }: Callable): Declaration[] {
  if (!signature) return [];
  const { parameters, scope } = signature();
  return splitAtCommas(parameters).flatMap((group): Declaration[] => {
    const name = group.find(({ type }) => type === "VariableName")?.text;
    const annotated = group.find(({ type }) => type === "TypeDef")?.children.at(-1);
    if (!name || /\bContext$/.test(annotated?.text ?? "")) return [];
    const annotation: Annotation = { settings: new Map() };
    readAnnotation(annotated, scope, annotation);

    const defaultNode = group.at(-2)?.type === "AssignOp" ? group.at(-1) : undefined;
    const written = evaluate(defaultNode, scope);
    const info = annotation.info ?? recordIn(written);
    const settings = new Map([...annotation.settings, ...(info?.args.named ?? [])]);
    const given = info?.args.positional ?? [];
    // In the older style, the call stands in the default's place, and its first argument is the default.
    const isOlderStyle = info !== undefined && !annotation.info;
    const isLeftOut = isOlderStyle
      ? /^[\w.]+\(\s*(?:\.\.\.|\)|(?!default\b)\w+ ?=)/.test(defaultNode?.text ?? "")
      : !defaultNode || defaultNode.text === "...";
    const required = isLeftOut && !settings.has("default") && !settings.has("default_factory");
    if (!settings.has("default") && !required)
      settings.set("default", isOlderStyle ? given[0] : written);
    settings.set("required", required);

    if (info ? info.name === "Argument" : required) {
      if (settings.get("multiple")) settings.set("nargs", -1);
      return [{ isOption: false, words: [name], settings }];
    }
    const flag = name.replaceAll("_", "-");
    const isSwitch =
      isNamed(settings.get("type"), "bool") ||
      (!annotated && typeof settings.get("default") === "boolean");
    if (isSwitch) settings.set("is_flag", true);
    const flags = given.slice(isOlderStyle ? 1 : 0);
    return [
      {
        isOption: true,
        words: [
          name,
          ...(flags.length > 0 ? flags : [isSwitch ? `--${flag}/--no-${flag}` : `--${flag}`]),
        ],
        settings,
      },
    ];
  });
}

function readAnnotation(node: Syntax | undefined, scope: Scope, into: Annotation, depth = 0): void {
  if (!node || depth > 8) return;
  const read = (inner: Syntax | undefined) => readAnnotation(inner, scope, into, depth + 1);
  const { settings } = into;
  if (node.type === "BinaryExpression") {
    read(node.children.find(({ type }) => type !== "None"));
  } else if (node.type === "MemberExpression" && node.children[1]?.type !== ".") {
    const generic = node.children[0]?.text.replace(/^\w+\./, "").toLowerCase();
    const items = splitAtCommas(inside(node.children[1])).map(([item]) => item);
    if (generic === "literal") {
      settings.set(
        "choices",
        items.map((item) => evaluate(item, scope)),
      );
      return;
    }
    if (generic === "annotated")
      into.info = items
        .slice(1)
        .map((item) => recordIn(evaluate(item, scope)))
        .find(Boolean);
    if (generic === "list") settings.set("multiple", true);
    if (generic === "tuple") settings.set("nargs", items.length);
    if (generic !== "tuple" || items.every((item) => item?.text === items[0]?.text)) read(items[0]);
  } else {
    const alias =
      /^\w+$/.test(node.text) &&
      new RegExp(
        `^${node.text} *= *((?:\\w+\\.)?(?:Annotated|Optional|Literal|[Ll]ist)\\[[\\s\\S]{0,600}?\\])$`,
        "m",
      ).exec(scope.run.text);
    if (alias) read(parseStatement(alias[1] ?? "")?.children[0]);
    else settings.set("type", evaluate(node, scope));
    const type = settings.get("type");
    if (type instanceof Class)
      settings.set(
        "choices",
        itemsOf(type)?.map((member) =>
          member && typeof member === "object" && "attributes" in member
            ? member.attributes.get("value")
            : undefined,
        ),
      );
  }
}

function isNamed(value: Value, name: string): boolean {
  return value instanceof External && value.name === name;
}
