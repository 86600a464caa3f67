import type { Argument } from "@sc/core/scripts";

/** An option, with the names given to its `conflicts`. */
export interface Conflicting {
  readonly argument: Argument;
  readonly conflicts: readonly unknown[];
}

/**
 * Gathers options into groups in which every two conflict. A conflict that fits no such group is
 * left for Commander to report.
 */
export function groupConflicts(options: readonly Conflicting[]): Argument[] {
  const byName = new Map(options.map((option) => [option.argument.name as unknown, option]));
  const ids = new Map<Conflicting, number>();
  const clash = (a: Conflicting, b: Conflicting) =>
    a.conflicts.includes(b.argument.name) || b.conflicts.includes(a.argument.name);
  for (const [index, option] of options.entries()) {
    if (ids.has(option)) continue;
    const group = [option];
    for (const name of option.conflicts) {
      const other = byName.get(name);
      if (!other || ids.has(other) || group.includes(other)) continue;
      if (group.every((member) => clash(member, other))) group.push(other);
    }
    if (group.length > 1) for (const member of group) ids.set(member, index);
  }
  return options.map((option) => {
    const id = ids.get(option);
    const { argument } = option;
    return id === undefined ? argument : { ...argument, exclusive: { id, required: false } };
  });
}
