import type { Assignment, Entry, Node, Operation } from "../syntax/tree.js";
import { isPositional, listOf, merge, resolve, restOf, use } from "./arguments.js";
import { assign, named } from "./assign.js";
import { evaluateCall, importedValue } from "./calls.js";
import { and, compare, negate, or, test, toTest } from "./conditions.js";
import type { Facts } from "./facts.js";
import { globalValue, propertyOf } from "./members.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { derivedFrom, is, isScalar, type ObjectValue, type Value } from "./values.js";

/** An expression's value, as far as it concerns the arguments. */
export function evaluate(node: Node, scope: Scope, run: Run): Value {
  run.budget.spend(2);
  switch (node.type) {
    case "constant":
      return node.value;
    case "name": {
      const owner = scope.ownerOf(node.name);
      if (owner) return asOfAnyRound(resolve(owner.get(node.name), run), run);
      return globalValue(node.name === "argv" && run.settings.isPython ? "sys.argv" : node.name);
    }
    case "member": {
      const owner = evaluate(node.owner, scope, run);
      const value = propertyOf(owner, evaluate(node.key, scope, run), run);
      if (is(owner, "global") && is(value, "words")) run.argvReads.add(node);
      return asOfAnyRound(value, run);
    }
    case "call":
      return evaluateCall(node, scope, run);
    case "operation":
      return evaluateOperation(node, scope, run);
    case "not":
      return negate(evaluate(node.operand, scope, run));
    case "choice": {
      const condition = evaluateTest(node.test, scope, run);
      if (typeof condition === "boolean")
        return evaluate(condition ? node.yes : node.no, scope, run);
      return merge(
        assuming(condition.yes, node.yes, scope, run),
        assuming(condition.no, node.no, scope, run),
        run,
      );
    }
    case "list":
      return evaluateList(node.items, scope, run);
    case "object":
      return evaluateObject(node.entries, scope, run);
    case "text":
      return joinText(
        node.items.map((item) => evaluate(item, scope, run)),
        run,
      );
    case "function":
      return { kind: "function", node, scope };
    case "assign":
      return evaluateAssignment(node, scope, run);
    case "import":
      return importedValue(node.from, node.name, scope, run);
    case "spread":
      return evaluate(node.operand, scope, run);
    case "other":
      for (const item of node.items) use(evaluate(item, scope, run), run, "test");
      return undefined;
    default:
      return undefined;
  }
}

/** A loop is followed once, but in a later round it may have filled a variable that starts empty. */
function asOfAnyRound(value: Value, { context }: Run): Value {
  return context.isInTest && isScalar(value) && !value ? undefined : value;
}

export function evaluateTest(node: Node, scope: Scope, run: Run) {
  const read = () => evaluate(node, scope, run);
  const condition = toTest(run.context.loop ? run.within({ isInTest: true }, read) : read());
  use(condition, run, "test");
  return condition;
}

/** A list of the items. A list that only spreads the arguments is those arguments. */
function evaluateList(nodes: readonly Node[], scope: Scope, run: Run): Value {
  const items: Value[] = [];
  for (const node of nodes) {
    const value = evaluate(node, scope, run);
    if (node.type === "spread" && is(value, "words") && nodes.length === 1) return value;
    items.push(...(node.type === "spread" && is(value, "list") ? value.items : [value]));
  }
  run.budget.spend(items.length);
  return { kind: "list", items };
}

function evaluateObject(entries: readonly Entry[], scope: Scope, run: Run): Value {
  const result: ObjectValue = { kind: "object", entries: new Map() };
  for (const [key, node] of entries) {
    const value = evaluate(node, scope, run);
    if (is(value, "argument")) run.note(value.key, { isStored: true });
    if (key !== undefined) result.entries.set(key, named(value, key, "parameter", run));
    else if (!is(value, "object")) use(value, run);
    else {
      for (const [name, item] of value.entries) result.entries.set(name, item);
      result.anyOption ??= value.anyOption;
    }
  }
  return result;
}

function evaluateAssignment(
  { target, value, binding, givesOldValue }: Assignment,
  scope: Scope,
  run: Run,
): Value {
  const old = givesOldValue ? evaluate(target, scope, run) : undefined;
  const result = evaluate(value, scope, run);
  assign(target, result, binding, scope, run);
  return givesOldValue ? old : result;
}

function assuming(facts: Facts, node: Node, scope: Scope, run: Run): Value {
  const [context] = run.contextsOf(facts, true);
  return run.within({ ...context, isConditional: true }, () => evaluate(node, scope, run));
}

function evaluateOperation(
  { operator, left: leftNode, right: rightNode }: Operation,
  scope: Scope,
  run: Run,
): Value {
  const left = evaluate(leftNode, scope, run);
  if (/^(?:&&|\|\||\?\?)$/.test(operator))
    return evaluateLogic(operator, left, rightNode, scope, run);
  const right = evaluate(rightNode, scope, run);
  if (/^(?:[=!]=|[<>]=?)$/.test(operator)) {
    const isDash = is(left, "global") && left.path === "<first character>" && right === "-";
    if (!isDash) return compare(operator, left, right, run);
    run.findings.optionLike = "dash";
    return operator === "==" ? test({ isDashed: true }) : test({}, { isDashed: true });
  }
  // `argv[:at] + argv[at + 2:]` takes an option out.
  if (operator === "+" && is(left, "words") && is(right, "words") && !left.anchor)
    return { ...left, isPlain: true };
  const step =
    typeof right === "number" && /^[-+]$/.test(operator)
      ? right * Number(`${operator}1`)
      : undefined;
  if (step !== undefined) {
    if (typeof left === "number") return left + step;
    if (is(left, "index")) return { ...left, at: left.at + step };
    if (is(left, "count"))
      return { kind: "count", words: { ...left.words, from: left.words.from - step } };
  }
  return operator === "+" ? joinText([left, right], run) : joinText([left, right, undefined], run);
}

function evaluateLogic(
  operator: string,
  left: Value,
  rightNode: Node,
  scope: Scope,
  run: Run,
): Value {
  const first = toTest(left);
  const isAnd = operator === "&&";
  if (typeof first === "boolean") {
    const isDecided = operator === "??" ? left !== null : first !== isAnd;
    return isDecided ? left : evaluate(rightNode, scope, run);
  }
  const right = assuming(isAnd ? first.yes : first.no, rightNode, scope, run);
  const second = toTest(right);
  if (isAnd) {
    if (typeof second === "boolean") return second && first;
    // `index >= 0 && args[index + 1]` is the option's value.
    const isValue =
      is(right, "argument") && first.yes.given?.includes(right.key) && !first.yes.flags;
    return isValue ? right : and(first, second);
  }
  if (is(left, "test") || is(right, "test"))
    return typeof second === "boolean" ? second || first : or(first, second);
  if (operator === "||" && is(left, "argument") && !run.settings.isPython)
    run.note(left.key, { mayBeEmpty: true });
  return merge(left, right, run);
}

function joinText(parts: readonly Value[], run: Run): Value {
  if (parts.every(isScalar)) return parts.join("").slice(0, 1000);
  const word = parts.find((part) => isPositional(part, run));
  // `query += " " + arg` gathers a loop's positionals into one text.
  const isGathered =
    word &&
    run.context.current &&
    parts.every((part) => typeof part !== "string" || part.trim() === "");
  if (isGathered) return listOf(restOf(word.loop), run, true);
  const gathered =
    run.context.loop && parts.find((part) => is(part, "argument") && part.key.endsWith("..."));
  if (gathered) return gathered;
  for (const part of parts) if (!is(part, "word")) use(part, run);
  return run.context.loop ? derivedFrom(...parts) : undefined;
}
