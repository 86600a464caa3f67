import { attributeOf } from "./classes.js";
import type { Statement } from "./outline.js";
import { nameOfDefinition } from "./relevance.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { type Arguments, Callable, Class, Instance, type Value } from "./values.js";

const UNKNOWN_ARGUMENTS: Arguments = { positional: [], named: new Map(), isOpen: true };

/** A module may be started from outside, so each function that could be its entry is followed. */
export function callEntryPoints(module: Scope): void {
  callDefinitions(module.run.module, (name) => module.get(name), module.run);
}

function callDefinitions(block: readonly Statement[], lookUp: (name: string) => Value, run: Run) {
  const definitions = block
    .filter(({ keyword }) => keyword === "def" || keyword === "class")
    .map((statement) => ({ statement, name: nameOfDefinition(run.text, statement) }))
    .sort((a, b) => Number(b.name === "main") - Number(a.name === "main"));
  for (const { statement, name } of definitions) {
    const { keyword, body = [] } = statement;
    const wasFollowed = keyword === "def" && body.some((inner) => run.settled.has(inner));
    if (wasFollowed || !run.relevance.matters(statement)) continue;
    const value = lookUp(name);
    if (value instanceof Callable) value.call(UNKNOWN_ARGUMENTS);
    if (value instanceof Class) {
      const instance = new Instance(value);
      callDefinitions(body, (method) => attributeOf(instance, method), run);
    }
  }
}
