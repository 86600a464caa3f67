import type { Draft } from "../reading/draft.js";
import type { Usage } from "../usage/read-usage.js";
import { nameDrafts } from "./name-drafts.js";

/** The tools of one script or program. */
export interface Group {
  readonly usage?: Usage;
  /** The tool that takes `{command}`. */
  readonly command: Draft;
  readonly typed: readonly Draft[];
  /** Whether the typed tools can do all that the examples show. */
  readonly isComplete: boolean;
  /**
   * Which of its tools are named first, without regard to any others: those of argparse and
   * Commander, and the `{command}` tools of what `SKILL.md` calls. They were released under these
   * names, so no later reader may take or shift one.
   */
  readonly hasFirstNames?: "typed" | "command";
  readonly isHidden?: boolean;
}

/** The name of a tool that the registry adds. */
const RESERVED = ["instructions"];

/** Every group's tools and the `others`, such as requests, under unique names. */
export function nameGroups(groups: readonly Group[], others: readonly Draft[]): Draft[] {
  const first = groups.flatMap(({ hasFirstNames, typed, command }) =>
    hasFirstNames === "typed" ? typed : hasFirstNames ? command : [],
  );
  const names = nameDrafts(first, []);
  const taken = [...names.values(), ...RESERVED];

  const heirs = new Set<Draft>();
  const drafts = groups.flatMap((group) => {
    const tools = toolsOf(group);
    const root = tools.find(({ isSubcommand }) => !isSubcommand);
    const name = names.get(group.command);
    if (root && root !== group.command && name !== undefined) {
      names.set(root, name);
      heirs.add(root);
    }
    return tools.map((draft) => ({
      draft,
      hidden:
        group.isHidden ||
        isHelp(draft) ||
        (draft === group.command && group.isComplete && group.typed.length > 0),
    }));
  });
  // A hidden tool is kept only for the sake of its released name.
  const kept = drafts.filter(({ draft, hidden }) => !hidden || names.has(draft));
  const later = nameDrafts(
    [...kept.map(({ draft }) => draft).filter((draft) => !names.has(draft)), ...others],
    taken,
  );
  return [...kept, ...others.map((draft) => ({ draft, hidden: false }))].map(
    ({ draft, hidden }) => ({
      ...draft,
      name: names.get(draft) ?? later.get(draft) ?? draft.name,
      ...(hidden && { hidden }),
      ...(heirs.has(draft) && { wasUntyped: true }),
    }),
  );
}

/** A typed tool for the script itself takes the place of the `{command}` one, and accepts `command` too. */
function toolsOf({ command, typed, hasFirstNames }: Group): readonly Draft[] {
  return hasFirstNames === "typed" || typed.some(({ isSubcommand }) => !isSubcommand)
    ? typed
    : [command, ...typed];
}

function isHelp({ name, isSubcommand }: Draft): boolean {
  return isSubcommand && name === "help";
}
