import type { Mount, MountTable } from "./mount-table.js";
import { inspect } from "./trace-path.js";

/** The options that make bwrap build this file system. */
export function mountOptions(table: MountTable): string[] {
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
