import { basename, join, resolve } from "node:path";
import { slugify } from "@sc/core/lite";
import {
  cacheFolder,
  dataFolder,
  digest,
  expandHome,
  realPath,
  settingsFolder,
} from "@sc/core/system";
import type { LaunchContext } from "../launch/launch-context.js";
import type { Plan } from "../launch/plan.js";

const PROXY_VARIABLES = ["http_proxy", "https_proxy", "no_proxy"];

/** The step that confines a plan. */
export function addConfinement(plan: Plan, context: LaunchContext): Plan {
  const { confinement: grant, cwd, home, env, platform } = context;
  if (!grant) return plan;
  const absolute = (paths: readonly string[]) =>
    paths.map((path) => resolve(cwd, expandHome(path, home)));
  // The state belongs to the folder, so that a namesake gets none of it.
  const folder = realPath(context.baseDir);
  const name = `${slugify(basename(folder))}-${digest([folder], "hex").slice(0, 16)}`;
  const proxies = PROXY_VARIABLES.map((key) => [key, env[key] ?? env[key.toUpperCase()] ?? ""]);
  return {
    ...plan,
    confinement: {
      network: grant.network,
      read: absolute(grant.read),
      write: absolute(grant.write),
      protect: absolute(grant.protect),
      platform,
      home,
      workingFolder: cwd,
      stateFolder: resolve(cwd, join(dataFolder(context), "homes", name)),
      hidden: absolute([settingsFolder(context), cacheFolder(context), dataFolder(context)]),
      searchPath: env.PATH ?? "",
      proxies: Object.fromEntries(proxies),
    },
  };
}
