import { itemsOf } from "./classes.js";
import { evaluate, evaluateTuple } from "./evaluate.js";
import { applyOperator } from "./operators.js";
import type { Scope } from "./scope.js";
import { inside, type Syntax, splitAtCommas } from "./syntax.js";
import { Class, Instance, isCollection, isNative, isScalar, type Value } from "./values.js";

/** Follows `a = b = value`. */
export function assign({ children }: Syntax, scope: Scope): void {
  const sides: Syntax[][] = [[]];
  for (const node of children) {
    if (node.type === "AssignOp") sides.push([]);
    else if (node.type !== "TypeDef") sides.at(-1)?.push(node);
  }
  if (sides.length < 2) return;
  const value = evaluateTuple(sides.pop() ?? [], scope);
  for (const targets of sides) assignTargets(targets, value, scope);
}

/** Follows `a += value` and its like. */
export function updateTarget({ children }: Syntax, scope: Scope): void {
  const [target, operator, ...rest] = children;
  if (!target || !operator) return;
  const [left, right] = [evaluate(target, scope), evaluateTuple(rest, scope)];
  assignOne(target, applyOperator(operator.text.slice(0, -1), left, right, scope.run), scope);
}

/** Binds one target, or unpacks the value over several. */
export function assignTargets(nodes: readonly Syntax[], value: Value, scope: Scope): void {
  if (nodes.length === 1) assignOne(nodes[0] as Syntax, value, scope);
  else unpack(nodes, value, scope);
}

function unpack(nodes: readonly Syntax[], value: Value, scope: Scope): void {
  const targets = splitAtCommas(nodes);
  const star = targets.findIndex((group) => group.length > 1);
  let items = itemsOf(value);
  scope.run.budget.spend(nodes.length + (items?.length ?? 0));
  if (items && star >= 0) {
    const end = items.length - (targets.length - star - 1);
    items = [...items.slice(0, star), items.slice(star, end), ...items.slice(end)];
  }
  for (const [index, group] of targets.entries()) {
    const item = items?.length === targets.length ? items[index] : undefined;
    assignOne(group.at(-1) as Syntax, item, scope);
  }
}

function assignOne(target: Syntax, value: Value, scope: Scope): void {
  if (target.type === "VariableName") scope.set(target.text, value);
  else if (target.type === "MemberExpression") assignMember(target, value, scope);
  else if (target.type === "ParenthesizedExpression") assignTargets(inside(target), value, scope);
  else unpack(inside(target), value, scope);
}

function assignMember({ children }: Syntax, value: Value, scope: Scope): void {
  const { run } = scope;
  const [ownerNode, subscript, property] = children;
  const owner = evaluate(ownerNode, scope);
  const isCertain = run.undecided === 0 || isNative(value);
  if (property) {
    const kept = isCertain ? value : undefined;
    run.relevance.noteHolder(property.text, value);
    if (owner instanceof Class) owner.scope.set(property.text, kept);
    if (!(owner instanceof Instance)) return;
    owner.attributes.set(property.text, kept);
    owner.native?.set?.(property.text, value);
  } else if (isCollection(owner)) {
    const key = evaluateTuple(inside(subscript), scope);
    run.relevance.noteHolder(ownerNode?.text ?? "", value);
    if (owner instanceof Map && isScalar(key) && isCertain) owner.set(key, value);
    else run.invalidated.add(owner);
  }
}
