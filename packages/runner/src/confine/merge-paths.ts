import { parentsOf } from "./trace-path.js";

/**
 * `paths`, with the largest groups replaced by their common folder until at most `limit` are left,
 * or no group is. Each mount adds about 0.3 ms to a call, and a project may hold thousands of skills.
 */
export function mergePaths(
  paths: readonly string[],
  limit: number,
  canMergeInto: (folder: string) => boolean,
): string[] {
  if (paths.length <= limit) return [...paths];
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    for (const parent of parentsOf(path)) {
      const group = groups.get(parent) ?? [];
      groups.set(parent, group);
      group.push(path);
    }
  }
  const left = new Set(paths);
  const largestFirst = [...groups]
    .filter(([, members]) => members.length > 1)
    .sort(([a, inA], [b, inB]) => inB.length - inA.length || b.length - a.length);
  for (const [folder, members] of largestFirst) {
    if (left.size <= limit) break;
    if (!members.every((path) => left.has(path)) || !canMergeInto(folder)) continue;
    for (const path of members) left.delete(path);
    left.add(folder);
  }
  return [...left];
}
