import {
  type CallResult,
  callFailure,
  type Diagnostic,
  didYouMean,
  listSome,
  pluginName,
  shellQuote,
  type ToolAddress,
  withNotes,
} from "@sc/core/lite";
import type { CallOptions, ToolRegistry } from "@sc/registry";
import type { ProjectState } from "../settings/project-state.js";
import {
  type BuildOptions,
  buildRegistry,
  buildRegistryFor,
  type ProjectRegistry,
} from "./build-registry.js";

export interface ProjectCallOptions
  extends Omit<CallOptions, "background">,
    Pick<BuildOptions, "env" | "caller"> {
  /** A script's own arguments, in place of `args`. */
  readonly words?: readonly string[];
}

/** Calls one tool, by address or by exported name, and ends whatever that started. */
export async function callTool(
  project: ProjectState,
  target: string | ToolAddress,
  args?: unknown,
  options: ProjectCallOptions = {},
): Promise<CallResult> {
  const { registry, address, absence, diagnostics } = await locate(project, target, options);
  if (absence) return absenceFailure(absence);
  if (!address) return unknownName(String(target), registry);
  const { words = [] } = options;
  if (words.length > 0 && isServerTool(address, registry)) {
    const message = "An MCP tool has no command line. Give its arguments as JSON, with --args.";
    return callFailure("call/invalid-arguments", message);
  }
  try {
    const given = words.length > 0 ? { command: shellQuote(words) } : args;
    const result = await registry.call(address.plugin, address.tool, given, {
      ...options,
      background: false,
    });
    const taken = diagnostics.filter(({ code }) => code === "config/name-taken");
    return withNotes(
      result,
      taken.map(({ message }) => message),
    );
  } finally {
    await registry.close();
  }
}

/** Finds a tool by address or by exported name, reading as few skills as that allows. */
async function locate(
  project: ProjectState,
  name: string | ToolAddress,
  options: BuildOptions,
): Promise<ProjectRegistry & { address?: ToolAddress; absence?: Diagnostic }> {
  if (typeof name !== "string") {
    return { ...(await buildRegistryFor(name.plugin, project, options)), address: name };
  }
  const id = /^([a-z0-9-]+)__/.exec(name)?.[1];
  const plugin = id && pluginName("skill", id);
  // The name of an inferred tool depends on its own skill alone.
  const few = plugin ? await buildRegistryFor(plugin, project, options) : undefined;
  const isInferred =
    few?.registry.resolve(name)?.plugin === plugin &&
    !few?.registry
      .listTools()
      .some((tool) => tool.exportedName === name && tool.origin === "declared");
  const built = few && isInferred ? few : await buildRegistry(project, options);
  const address = built.registry.resolve(name);
  return { ...built, address, absence: address ? undefined : few?.absence };
}

function isServerTool({ plugin, tool }: ToolAddress, registry: ToolRegistry): boolean {
  return registry
    .listTools({ plugin })
    .some(({ name, origin }) => name === tool && origin === "mcp");
}

function absenceFailure({ code, message, hint, file }: Diagnostic): CallResult {
  return callFailure(code, [file && `${file}:`, message, hint].filter(Boolean).join(" "));
}

function unknownName(name: string, registry: ToolRegistry): CallResult {
  const ownTools = registry.listTools({ plugin: name }).map((tool) => tool.name);
  if (ownTools.length > 0) {
    const message = `"${name}" is a plugin. Name one of its tools after it: ${listSome(ownTools, 40)}.`;
    return callFailure("call/unknown-tool", message);
  }
  const tools = registry.listTools();
  const owners = tools
    .filter((tool) => tool.name === name)
    .map(({ plugin }) => `sc call ${shellQuote([plugin, name])}`);
  const advice =
    owners.length > 0
      ? ` Name its plugin first: ${listSome(owners, 5)}`
      : didYouMean(
          name,
          tools.map((tool) => tool.exportedName),
        );
  return callFailure("call/unknown-tool", `No tool is exported as "${name}".${advice}`);
}
