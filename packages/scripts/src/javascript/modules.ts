import type { Expression, Identifier, Statement, StringLiteral } from "@babel/types";
import { evaluate } from "./evaluate.js";
import { executeBlock } from "./execute.js";
import type { Run } from "./run.js";
import { Scope, type Source } from "./scope.js";
import { isSyntaxError, parseAbridged } from "./syntax.js";
import { Callable, ObjectValue, propertyOf, UNKNOWN, type Value } from "./values.js";

/** Follows the file that is started. It may be started from outside, so its functions are too. */
export function executeEntry(source: Source, run: Run): void {
  const { scope } = executeModule(source, run);
  const exports = propertyOf(scope.get("module"), "exports");
  const exported = exports instanceof ObjectValue ? exports.properties.values() : [exports];
  for (const value of [...scope.values(), ...exported]) {
    if (value instanceof Callable && value.isOfInterest()) value.call([UNKNOWN, UNKNOWN]);
  }
}

export function importModule(specifier: Value, scope: Scope, isForEffect: boolean): Value {
  const { run } = scope;
  if (typeof specifier !== "string") return UNKNOWN;
  if (/^(?:node:)?module$/.test(specifier)) {
    return new ObjectValue([["createRequire", new Callable(() => makeRequire(scope))]]);
  }
  if (!specifier.startsWith(".")) return run.library.importPackage(specifier) ?? UNKNOWN;
  const source = run.library.importFile(specifier, scope.source, isForEffect);
  if (source && !run.modules.has(source.path))
    run.modules.set(source.path, loadExports(source, run));
  return source ? run.modules.get(source.path) : UNKNOWN;
}

/** Follows a statement that is only `require("./file")`, and says whether it was one. */
export function requireForEffect(node: Expression, scope: Scope): boolean {
  if (node.type !== "CallExpression" || node.callee.type !== "Identifier") return false;
  if (node.callee.name !== "require") return false;
  importModule(evaluate(node.arguments[0], scope), scope, true);
  return true;
}

/** Follows a file from top to bottom, as an ES module or as CommonJS. */
function executeModule(original: Source, run: Run) {
  run.budget.spendOnText(original.text.length * 2);
  const { source, statements } = parseAbridged(original, run.library.abridge);
  const scope = new Scope(run, source);
  const exports = new ObjectValue();
  // A file that imports this one in turn sees what it has exported so far.
  run.modules.set(source.path, exports);
  scope.declare("module", new ObjectValue([["exports", exports]]));
  scope.declare("exports", exports);
  scope.declare("require", makeRequire(scope));
  for (const statement of statements) bindImports(statement, scope);
  executeBlock(statements, { scope, returned: [] });
  return { scope, statements, exports };
}

function loadExports(source: Source, run: Run): Value {
  try {
    const { scope, statements, exports } = executeModule(source, run);
    for (const statement of statements) bindExports(statement, scope, exports);
    return propertyOf(scope.get("module"), "exports");
  } catch (error) {
    if (isSyntaxError(error)) return UNKNOWN;
    throw error;
  }
}

function makeRequire(scope: Scope): Callable {
  return new Callable(([specifier]) => importModule(specifier, scope, false));
}

function bindImports(statement: Statement, scope: Scope): void {
  if (statement.type === "TSImportEqualsDeclaration") {
    const { id, moduleReference: target } = statement;
    if (target.type !== "TSExternalModuleReference") return;
    scope.declare(id.name, importModule(target.expression.value, scope, false));
  }
  if (statement.type !== "ImportDeclaration") return;
  const { source, specifiers } = statement;
  if (specifiers.length === 0) importModule(source.value, scope, true);
  for (const specifier of specifiers) {
    scope.declare(specifier.local.name, UNKNOWN, () => {
      const exports = importModule(source.value, scope, false);
      if (specifier.type === "ImportNamespaceSpecifier") return exports;
      if (specifier.type === "ImportSpecifier") {
        return propertyOf(exports, nameOf(specifier.imported)) ?? UNKNOWN;
      }
      const hasDefault = exports instanceof ObjectValue && exports.properties.has("default");
      return hasDefault ? propertyOf(exports, "default") : exports;
    });
  }
}

function bindExports(statement: Statement, scope: Scope, { properties }: ObjectValue): void {
  if (statement.type === "ExportAllDeclaration") {
    const all = importModule(statement.source.value, scope, false);
    if (all instanceof ObjectValue)
      for (const [key, value] of all.properties) properties.set(key, value);
  }
  if (statement.type !== "ExportNamedDeclaration") return;
  const { declaration, source, specifiers } = statement;
  for (const specifier of specifiers) {
    if (specifier.type !== "ExportSpecifier") continue;
    const value = source
      ? propertyOf(importModule(source.value, scope, false), specifier.local.name)
      : evaluate(specifier.local, scope);
    properties.set(nameOf(specifier.exported), value);
  }
  const declared =
    declaration?.type === "VariableDeclaration" ? declaration.declarations : [declaration];
  for (const one of declared) {
    const id = one && "id" in one ? one.id : undefined;
    if (id?.type === "Identifier") properties.set(id.name, scope.get(id.name));
  }
}

function nameOf(node: Identifier | StringLiteral): string {
  return node.type === "Identifier" ? node.name : node.value;
}
