// Decides what a confined script can read and write. The sandboxes only carry this out.
import { dirname } from "node:path";
import { isInside } from "@sc/core/system";
import { type ConfinedPlan, isConfined, type Plan } from "../launch/plan.js";
import { openHome } from "./home-as-working-folder.js";
import { MountTable } from "./mount-table.js";
import type { OwnFolders } from "./own-folders.js";
import { protect, type Unmountable } from "./protect.js";
import { SYSTEM_SECRETS, systemFolders, toolchainPaths } from "./toolchain.js";
import { pathTracer, type Trace } from "./trace-path.js";

export interface View {
  readonly table: MountTable;
  readonly unmountable: Unmountable;
  /** Granted paths that were not opened, because a link now leads them elsewhere. */
  readonly redirected: readonly { readonly path: string; readonly real: string }[];
}

/** Whether a plan's script could read a file, so that sc may read it on the script's behalf. */
export function mayRead(plan: Plan, path: string): boolean {
  return !isConfined(plan) || viewOf(plan).table.accessAt(pathTracer()(path).real) !== "hidden";
}

export function viewOf(plan: ConfinedPlan, own?: OwnFolders): View {
  const { confinement, source } = plan;
  const { home, platform } = confinement;
  const [table, trace] = [new MountTable(), pathTracer()];
  const secrets = confinement.hidden.map((path) => trace(path).real);
  const open = (path: string, access: "read" | "write") => {
    const { real, links, kind } = trace(path);
    if (kind === "absent") return;
    table.addLinks(links);
    if (access === "write" || table.accessAt(real) === "hidden") table.set({ path: real, access });
  };
  const hide = (path: string) => {
    const { real, kind } = trace(path);
    if (kind !== "absent" && table.accessAt(real) !== "hidden")
      table.set({ path: real, access: "hidden" });
  };
  const isOutsideSecrets = (path: string) =>
    !secrets.some((secret) => isInside(trace(path).real, secret));
  const leavesHomeClosed = (path: string) => !isInside(home, trace(path).real);
  const granted = (paths: readonly string[]) =>
    paths.filter((path) => isDirect(trace(path)) && isOutsideSecrets(path));

  // Hosts start MCP servers in `/`, which is nobody's working directory.
  const working = trace(confinement.workingFolder);
  for (const path of systemFolders(platform)) open(path, "read");
  if (working.real !== "/" && isOutsideSecrets(working.real))
    open(confinement.workingFolder, "write");
  if (home !== "/") hide(home);
  if (working.real === home && home !== "/") openHome(plan, table, trace, own);

  for (const path of granted(confinement.write)) open(path, "write");
  open(source.baseDir, "write");
  const pluginRoot = [source.skill?.pluginRoot ?? []].flat().filter(leavesHomeClosed);
  for (const path of [...granted(confinement.read), ...pluginRoot, ...confinement.certificates])
    open(path, "read");
  for (const path of toolchainPaths(plan, table, trace).filter(isOutsideSecrets))
    open(path, "read");
  const isGranted = (path: string) =>
    confinement.read.includes(path) || confinement.write.includes(path);
  for (const path of [...secrets, ...SYSTEM_SECRETS.filter((path) => !isGranted(path))]) hide(path);
  for (const path of (plan.packages ?? []).filter(leavesHomeClosed)) open(path, "read");

  const unmountable = protect(plan, table, trace);
  if (own) {
    table.set({ path: own.home, access: "write" });
    table.set({ path: own.temp, access: "write" });
    for (const path of [own.files, own.scratch]) table.set({ path, access: "read" });
    const hasOwnTmp = platform === "linux" && table.accessAt("/tmp") === "hidden";
    if (hasOwnTmp) table.set({ path: "/tmp", access: "write", from: own.temp });
  }
  const redirected = [...confinement.read, ...confinement.write]
    .filter((path) => !isDirect(trace(path)))
    .map((path) => ({ path, real: trace(path).real }));
  return { table, unmountable, redirected };
}

/** A script could have put a link in a granted path's place. Only those in `/` are the system's. */
function isDirect({ links }: Trace): boolean {
  return links.every(({ path }) => dirname(path) === "/");
}
