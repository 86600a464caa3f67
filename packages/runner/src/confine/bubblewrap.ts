// Confinement on Linux.
import type { ChildProcess } from "node:child_process";
import { Server } from "node:net";
import type { Duplex } from "node:stream";
import { type ProcessTree, spawnTree } from "@sc/core/system";
import { LISTEN } from "../network/helpers.js";
import { loopbackRules } from "../network/hosts.js";
import { type Backend, collect, type Setup } from "./backend.js";
import type { Mount, MountTable } from "./mount-table.js";
import { inspect } from "./trace-path.js";
import { confinedVariables, proxyVariables } from "./variables.js";

// The descriptors after stderr. The scripts below name them by number.
const [REPORT, ARGUMENTS, INFO] = [3, 4, 5];

/** The sandbox has a network of its own, so any port is free. This one is rarely a server's. */
const PROXY_PORT = 61_080;
const GRACE_MS = 1000;

const OPEN_NETWORK = `/usr/bin/env -i NODE_CHANNEL_FD=6 "$1" -e "$2" $3 3>&- </dev/null || exit; exec 6>&-; shift 3`;
// The shell outlasts signals to report on the script. In a PID namespace, `kill -0 -1` asks whether
// any other process of the sandbox is left.
const RUN = `trap : HUP INT QUIT TERM; echo started >&3; exec 4>&2 2>/dev/null; (exec "$@" 2>&4 3>&- 4>&-); code=$?`;
const REPORT_LEFT =
  "kill -0 -1 && command -p sleep 0.25 && kill -0 -1 && echo left >&3; exit $code";
const WAIT_FOR_ALL = "while kill -0 -1; do command -p sleep 0.25; done; exit $code";

export function bubblewrap(
  program: string,
  { plan, view, own, gate, waitsForAll }: Setup,
): Backend {
  const ports = new Set(loopbackRules(plan.confinement.network).flatMap(({ port }) => port ?? []));
  let proxyPort = PROXY_PORT;
  while (ports.has(proxyPort)) proxyPort++;
  const env = {
    ...confinedVariables(plan, view, own),
    ...(gate && proxyVariables(plan, own, proxyPort)),
  };
  view.table.anchor();

  // These go through a pipe: a command line is public, and bwrap itself must not get LD_PRELOAD.
  const options = [
    ...["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
    ...mountOptions(view.table),
    ...["--chdir", plan.cwd, "--info-fd", String(INFO), "--unsetenv", "NODE_CHANNEL_FD"],
    ...["--unsetenv", "NODE_CHANNEL_SERIALIZATION_MODE"],
    ...Object.entries(env).flatMap((variable) => ["--setenv", ...variable]),
  ];
  const steps = [...(gate ? [OPEN_NETWORK] : []), RUN, waitsForAll ? WAIT_FOR_ALL : REPORT_LEFT];
  const listener = gate ? [process.execPath, LISTEN, [proxyPort, ...ports].join(" ")] : [];
  const start = [
    program,
    "--args",
    String(ARGUMENTS),
    "/bin/sh",
    "-c",
    steps.join("; "),
    "sh",
    ...listener,
  ];

  let report = () => "";
  return {
    reported: (word) => report().includes(word),
    spawn(argv, { stdio }) {
      const pipes = ["pipe", "pipe", "pipe", ...(gate ? ["ipc" as const] : [])] as const;
      const standard = typeof stdio === "string" ? [stdio, stdio, stdio] : stdio;
      const tree = spawnTree([...start, ...argv], {
        cwd: "/",
        env: {},
        stdio: [...standard, ...pipes],
        outlivesChild: true,
      });
      const { child } = tree;
      report = collect(pipeOf(child, REPORT));
      pipeOf(child, ARGUMENTS)
        ?.on("error", () => {})
        .resume()
        .end(`${options.join("\0")}\0`);
      child.on("message", (port, socket) => {
        if (!(socket instanceof Server)) return;
        if (port === proxyPort) gate?.serveProxy(socket);
        else gate?.serveLoopback(socket, Number(port));
      });
      return signallingInside(tree, collect(pipeOf(child, INFO)));
    },
  };
}

function pipeOf(child: ChildProcess, descriptor: number): Duplex | undefined {
  return child.stdio?.[descriptor] as Duplex | undefined;
}

function mountOptions(table: MountTable): string[] {
  const { mounts, links } = table;
  const isEmptied = ({ path, access }: Mount) =>
    access === "hidden" && inspect(path).kind !== "file";
  const optionsOf = (mount: Mount): string[] => {
    const { path, access, from = path } = mount;
    if (isEmptied(mount)) return ["--tmpfs", path];
    // A file may be removed between the look at its folder and the mount.
    if (access === "write") return ["--bind-try", from, path];
    return ["--ro-bind", access === "hidden" ? "/dev/null" : from, path];
  };
  const hasRoot = mounts[0]?.path === "/";
  return [
    ...mounts.slice(0, hasRoot ? 1 : 0).flatMap(optionsOf),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...mounts.slice(hasRoot ? 1 : 0).flatMap(optionsOf),
    ...links.flatMap(({ path, target }) => ["--symlink", target, path]),
    // Otherwise a write to a hidden folder would succeed, and be lost.
    ...[...(hasRoot ? [] : ["/"]), ...mounts.filter(isEmptied).map(({ path }) => path)].flatMap(
      (path) => ["--remount-ro", path],
    ),
  ];
}

/** A signal to bwrap kills the sandbox at once. Sent to the group inside, it lets the script act on it. */
function signallingInside(tree: ProcessTree, info: () => string): ProcessTree {
  const { child } = tree;
  const isRunning = () =>
    child.pid !== undefined && child.exitCode === null && child.signalCode === null;
  const signal: ProcessTree["signal"] = (name) => {
    if (!isRunning()) return false;
    const group = /"child-pid": *(\d+)/.exec(info())?.[1];
    try {
      return group && name !== "SIGKILL" ? process.kill(-Number(group), name) : tree.signal(name);
    } catch {
      // The sandbox has not made its group yet.
      return tree.signal(name);
    }
  };
  async function end(): Promise<void> {
    if (signal("SIGTERM")) {
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, GRACE_MS);
        child.once("exit", () => resolve(clearTimeout(timer)));
      });
    }
    await tree.end();
  }
  return { child, signal, end };
}
