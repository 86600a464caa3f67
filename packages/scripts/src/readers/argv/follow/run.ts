import { Budget } from "../../../reading/budget.js";
import type { Node } from "../syntax/tree.js";
import type { Facts } from "./facts.js";
import { Findings, type Note, type Step, type Subcommand, stepOf } from "./findings.js";
import type { Scope } from "./scope.js";
import type { Loop, Value } from "./values.js";

/** What is assumed at a point of the script. */
export interface Context {
  readonly path: readonly Step[];
  readonly excluded: readonly Step[];
  /** How many arguments there are at least. */
  readonly least: number;
  /** Whether some calls of this subcommand do not get here. */
  readonly isConditional: boolean;
  readonly loop?: Loop;
  /** What the conditions inside the loop say of its current word. */
  readonly current?: Pick<Facts, "isDashed" | "hasForm">;
  /** Set while a condition inside a loop is worked out. */
  readonly isInTest?: boolean;
  /** The option that is being read, and the position of its flag if that is fixed. */
  readonly option?: { readonly key: string; readonly position?: number };
}

export interface Settings {
  /** In Python, reading an argument that is not there is an error. */
  readonly isPython: boolean;
  /** Places, as a path and a position, whose word is a value and selects no subcommand. */
  readonly plainPlaces: ReadonlySet<string>;
  /** The top level of a file that the script imports, with its functions defined. */
  importModule(specifier: string, from: string, run: Run): Scope | undefined;
}

/** The state of following one script. Nothing is run: values are worked out from the source. */
export class Run {
  readonly settings: Settings;
  readonly findings = new Findings();
  readonly budget = new Budget();
  context: Context = { path: [], excluded: [], least: 0, isConditional: false };
  /** The functions being followed, and what the innermost may return. */
  readonly calls: object[] = [];
  returned: Value[] = [];
  /** The old values of the variables that the current branch has set. */
  changes: Map<Scope, Map<string, Value>> | undefined;
  /** The places at which the list of arguments was read. */
  readonly argvReads = new Set<Node>();
  /** The keys of options whose values follow a `=` in the same word. */
  readonly joinedKeys = new Set<string>();

  constructor(settings: Settings) {
    this.settings = settings;
  }

  note(key: string, note: Partial<Note> = {}): void {
    this.budget.spend(20);
    const { path, excluded } = this.context;
    this.findings.notes.push({ key, path, excluded, ...note });
  }

  within<T>(change: Partial<Context>, action: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...change };
    const result = action();
    this.context = outer;
    return result;
  }

  /** The subcommand on the current path that the argument with this key selected. */
  selectedBy(key: string): Subcommand | undefined {
    const { path } = this.context;
    const depth = path.findIndex((step) => step.startsWith(`${key} `));
    return depth < 0 ? undefined : this.subcommand(path.slice(0, depth + 1));
  }

  subcommand(path: readonly Step[]): Subcommand {
    const { subcommands } = this.findings;
    const found = subcommands.get(path.join()) ?? {
      path,
      branches: new Set(),
      called: new Set(),
      readsOwnWord: false,
    };
    subcommands.set(path.join(), found);
    return found;
  }

  /** The contexts in which the facts hold: one for each subcommand or option that they allow. */
  contextsOf(facts: Facts, isConditional: boolean): Context[] {
    const { context } = this;
    const excluded = (facts.excluded ?? []).flatMap(({ key, values }) =>
      values.map((word) => stepOf(key, word)),
    );
    const base: Context = {
      ...context,
      least: Math.max(context.least, facts.least ?? 0),
      excluded: excluded.length > 0 ? [...context.excluded, ...excluded] : context.excluded,
      // The `else` of a test for a subcommand leads to other subcommands, each as sure as the first.
      isConditional: context.isConditional || (isConditional && excluded.length === 0),
      current: context.loop && {
        isDashed: facts.isDashed ?? context.current?.isDashed,
        hasForm: facts.hasForm ?? context.current?.hasForm,
      },
    };
    if (facts.flags)
      return [
        {
          ...base,
          option: {
            key: this.declareOption(facts.flags, facts.flagPosition),
            position: facts.flagPosition,
          },
        },
      ];
    let paths = [context.path];
    for (const { key, values } of facts.selected ?? []) {
      paths = paths.flatMap((path) => values.map((word) => [...path, stepOf(key, word)]));
      this.budget.spend(paths.length * 20);
    }
    return paths.map((path) =>
      path === context.path ? base : { ...base, path, isConditional: false },
    );
  }

  /** Notes an option with these spellings, and gives its key. */
  declareOption(spellings: readonly string[], flagPosition?: number): string {
    const flags = [...new Set(spellings.map((flag) => flag.replace(/=$/, "")))];
    const key = flags.find((flag) => flag.startsWith("--")) ?? flags[0] ?? "";
    const isJoined = spellings.includes(`${key}=`);
    if (isJoined) this.joinedKeys.add(key);
    this.note(key, { flags, flagPosition, ...(isJoined && { join: "equals", values: 1 }) });
    return key;
  }

  /** Sets a variable in a way that the enclosing branch can undo. */
  set(scope: Scope, name: string, value: Value): void {
    if (this.changes) {
      const old = this.changes.get(scope) ?? new Map<string, Value>();
      this.changes.set(scope, old);
      if (!old.has(name)) old.set(name, scope.ownerOf(name) === scope ? scope.get(name) : null);
    }
    scope.set(name, value);
  }
}
