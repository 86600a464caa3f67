import type { Diagnostic, Gateway } from "@sc/core/lite";
import type { GatewayOptions, ToolRegistry } from "@sc/registry";
import type { ProjectState } from "../settings/project-state.js";
import { type BuildOptions, buildRegistry } from "./build-registry.js";

/** `allow` adds to the project's own. */
export interface ProjectGatewayOptions extends GatewayOptions, Pick<BuildOptions, "env"> {}

/** A project as a model may see and use it, with what was noticed while reading it. */
export interface ProjectGateway {
  readonly gateway: Gateway;
  readonly diagnostics: readonly Diagnostic[];
  /** Ends its connections and processes. */
  close(): Promise<void>;
}

export async function openGateway(
  project: ProjectState,
  options: ProjectGatewayOptions = {},
): Promise<ProjectGateway> {
  const { registry, diagnostics } = await buildRegistry(project, { env: options.env });
  const gateway = gatewayOf(registry, project, options);
  return { gateway, diagnostics, close: () => registry.close() };
}

export function gatewayOf(
  registry: ToolRegistry,
  { config }: ProjectState,
  options: ProjectGatewayOptions,
): Gateway {
  return registry.gateway({ ...options, allow: [...config.allow, ...(options.allow ?? [])] });
}
