import { evaluate } from "./evaluate.js";
import { executeBlock } from "./execute.js";
import { endOf, type Statement } from "./outline.js";
import type { Run } from "./run.js";
import { Scope } from "./scope.js";
import { docstringOf } from "./strings.js";
import { inside, splitAtCommas } from "./syntax.js";
import {
  type Arguments,
  argumentsOf,
  Callable,
  Class,
  External,
  Instance,
  type Value,
} from "./values.js";

export function defineClass(definition: Statement, outer: Scope): Class {
  const { run } = outer;
  const list = run.parse(definition)?.children.find(({ type }) => type === "ArgList");
  const bases = splitAtCommas(inside(list))
    .filter((group) => group.length === 1)
    .map(([base]) => evaluate(base, outer));
  const type = new Class(
    new Scope(run, outer),
    bases,
    run.text.slice(definition.from, endOf(definition)),
  );
  type.scope.set("__class__", type);
  type.scope.setLate("__doc__", () => docstringOf(definition.body, run));
  executeBlock(definition.body, { scope: type.scope, returned: [] });
  return type;
}

export function instantiate(type: Class, args: Arguments): Instance {
  const instance = new Instance(type);
  const initialise = findMember(lineageOf(type), "__init__", instance);
  if (initialise instanceof Callable) initialise.call(args);
  return instance;
}

/** What `super()` gives inside a method of `type`. */
export function superOf(type: Value, self: Value): Value {
  if (!(type instanceof Class && self instanceof Instance)) return undefined;
  const get = (name: string) =>
    findMember(lineageOf(type).slice(1), name, self) ?? self.native?.get(name);
  return new Callable(() => undefined, get);
}

export function attributeOf(owner: Value, name: string): Value {
  if (owner instanceof External) return new External(`${owner.name}.${name}`);
  if (owner instanceof Callable) return owner.get?.(name);
  if (owner instanceof Class) {
    const member = findMember(lineageOf(owner), name, owner);
    return isEnum(owner) && isEnumName(name, member) ? enumMember(name, member) : member;
  }
  if (!(owner instanceof Instance)) return undefined;
  if (owner.attributes.has(name)) return owner.attributes.get(name);
  return (owner.type && findMember(lineageOf(owner.type), name, owner)) ?? owner.native?.get(name);
}

/** What a loop over the value gives; `undefined` where that is unknown. */
export function itemsOf(value: Value): readonly Value[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value.keys()];
  if (typeof value === "string") return [...value];
  if (!(value instanceof Class && isEnum(value))) return undefined;
  const { scope } = value;
  scope.run.budget.spend(scope.names().length);
  return scope
    .names()
    .filter((name) => isEnumName(name, scope.get(name)))
    .map((name) => enumMember(name, scope.get(name)));
}

/** The class, then what it inherits from, depth first. */
function lineageOf(type: Class): Value[] {
  type.scope.run.budget.spend(1 + type.bases.length);
  return [
    type,
    ...type.bases.flatMap((base) => (base instanceof Class ? lineageOf(base) : [base])),
  ];
}

function findMember(lineage: readonly Value[], name: string, self: Instance | Class): Value {
  for (const type of lineage) {
    if (type instanceof Class && type.scope.has(name)) return bind(type.scope.get(name), self);
  }
  if (name !== "__init__" || !(self instanceof Instance) || !self.type) return undefined;
  return inheritedConstructor(lineage, self, self.type.scope.run);
}

function inheritedConstructor(lineage: readonly Value[], self: Instance, run: Run): Callable {
  return new Callable((args) => {
    for (const base of lineage) {
      if (base instanceof External) self.native ??= run.library.construct(base.name, args);
    }
    // A dataclass takes its fields as arguments, so their defaults may no longer hold.
    const fields = self.type?.scope.names().filter((name) => !name.startsWith("__")) ?? [];
    if (!self.native && (args.positional.length > 0 || args.isOpen)) {
      run.budget.spend(fields.length);
      for (const field of fields) self.attributes.set(field, undefined);
    }
    if (!self.native) for (const [field, value] of args.named) self.attributes.set(field, value);
    return null;
  });
}

function bind(member: Value, self: Instance | Class): Value {
  if (!(member instanceof Callable) || member.binding === "staticmethod") return member;
  if (self instanceof Class && member.binding !== "classmethod") return member;
  if (member.binding === "property") return member.call(argumentsOf(self));
  const first = member.binding === "classmethod" && self instanceof Instance ? self.type : self;
  const call = (args: Arguments) =>
    member.call({ ...args, positional: [first, ...args.positional] });
  return new Callable(call, member.get);
}

function isEnum(type: Class): boolean {
  return lineageOf(type).some((base) => base instanceof External && base.name.endsWith("Enum"));
}

function isEnumName(name: string, member: Value): boolean {
  return !name.startsWith("_") && !(member instanceof Callable);
}

function enumMember(name: string, value: Value): Instance {
  const member = new Instance();
  member.attributes.set("name", name).set("value", value);
  return member;
}
