import type { Argument, Program } from "@sc/core/scripts";
import { isExact } from "../../python/operators.js";
import type { Run } from "../../python/run.js";
import { type Callable, truthOf } from "../../python/values.js";
import { tidyDescription } from "../../reading/help-text.js";
import { checkNesting, sizeOf } from "../../reading/program-size.js";
import type { Command, Declaration } from "./command.js";
import { toArgument } from "./to-argument.js";
import { typerDeclarations } from "./typer-parameters.js";

export function toProgram(
  root: Command,
  declarations: ReadonlyMap<Callable, Declaration[]>,
  run: Run,
): Program {
  function convert(command: Command, name: string, depth: number): Program {
    checkNesting(depth);
    const { handler, isTyper, subcommands, kind } = command.original;
    const all =
      (handler && (isTyper ? typerDeclarations(handler) : declarations.get(handler))) ?? [];
    const converted = all.map(toArgument);
    const own = converted.filter((one): one is Argument => typeof one === "object");
    run.budget.spendOnText(own.reduce((sum, one) => sum + sizeOf(one), 100));
    const settings = new Map([...command.original.settings, ...command.settings]);
    const help = settings.get("help") ?? handler?.get?.("__doc__") ?? settings.get("short_help");
    const context = settings.get("context_settings");
    const isLenient = context instanceof Map && truthOf(context.get("allow_extra_args")) === true;
    const positionals = own.filter(({ flags }) => flags.length === 0);
    const hasInnerList = positionals
      .slice(0, -1)
      .some(({ arity }) => arity === "*" || arity === "+");
    const actsAlone =
      truthOf(settings.get("invoke_without_command")) === true &&
      !/get_help|echo\(.*help/.test(handler?.source ?? "");
    return {
      name,
      // Click shows nothing after a form feed, and `\b` only marks a paragraph.
      description: tidyDescription(
        typeof help === "string" ? help.split(/\f|\n\s*\n/)[0]?.replaceAll("\b", "") : undefined,
      ),
      arguments: own,
      subcommands: children(subcommands, depth),
      runnable: kind === "command" || actsAlone,
      takesExtra:
        isLenient ||
        converted.includes(undefined) ||
        (kind === "command" && command.original.isPartial) ||
        undefined,
      spelling: hasInnerList ? { positionals: "by-pattern" } : undefined,
    };
  }

  /** Names for one function are one subcommand. Hidden ones are left out, as they are from its help. */
  function children(commands: readonly Command[], depth: number): Program[] {
    const byHandler = new Map<object, { command: Command; names: string[] }>();
    for (const command of commands) {
      const name = nameOf(command);
      if (!name || truthOf(command.settings.get("hidden"))) continue;
      const identity = command.original.handler ?? command.original;
      if (!byHandler.get(identity)?.names.push(name))
        byHandler.set(identity, { command, names: [name] });
    }
    return [...byHandler.values()].map(({ command, names }) => {
      const [name = "", ...aliases] = names.toSorted((a, b) => b.length - a.length);
      return { ...convert(command, name, depth + 1), aliases };
    });
  }

  // A Typer app with one command and no callback is that command.
  const [only, ...others] = root.subcommands;
  const isSingle =
    root.kind === "app" && !root.handler && only?.kind === "command" && others.length === 0;
  return convert(isSingle ? only : root, "", 0);
}

function nameOf({ settings, original: { handler, isTyper } }: Command): string | undefined {
  const given = settings.get("name");
  if (settings.has("name") && given !== null)
    return typeof given === "string" && isExact(given) ? given : undefined;
  const name = String(handler?.get?.("__name__") ?? "")
    .toLowerCase()
    .replaceAll("_", "-");
  // Click has dropped these endings since 8.2.
  return isTyper ? name : name.replace(/-(?:command|cmd|group|grp)$/, "");
}
