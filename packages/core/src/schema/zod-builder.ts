import * as z from "zod";
import { LIMITS } from "../limits.js";
import type { Checker } from "./checker.js";
import { findProblems } from "./find-problems.js";
import { guardType } from "./guard-type.js";
import { ownChoices } from "./keywords.js";
import { NOTHING, type Rule } from "./link-schema.js";
import { bounded, isNative, isPrimitive } from "./native-rules.js";
import { withinDeadline } from "./within-deadline.js";

/** Kept as metadata, so that `z.toJSONSchema` gives them back. */
const METADATA = `title description default examples deprecated format pattern multipleOf
  uniqueItems minProperties maxProperties`.split(/\s+/);

/** The fields and choices that one conversion may write, counting each use of a definition. */
const MAX_ENTRIES = 300_000;

/**
 * Builds the Zod types of one schema. Zod holds the structure and the plain bounds. A rule that
 * says more is guarded by the validator, so its structure need only refuse nothing valid.
 */
export class ZodBuilder {
  readonly #checker: Checker;
  readonly #built = new Map<Rule, z.ZodType>();
  readonly #open = new Set<Rule>();
  readonly #lazies: z.ZodLazy[] = [];
  #room = MAX_ENTRIES;

  constructor(checker: Checker) {
    this.#checker = checker;
  }

  root(): z.ZodType {
    const { root } = this.#checker.linked;
    const type = this.#build(root);
    // Zod 4.6 looks for cycles before a parse, and takes exponential time over unresolved ones.
    for (const lazy of this.#lazies) void lazy._zod.innerType;
    return type instanceof z.ZodObject ? type : (this.#withDefault(type, root) ?? type);
  }

  #build(rule: Rule): z.ZodType {
    const built = this.#built.get(rule);
    if (built) return built;
    if (this.#open.has(rule)) {
      const lazy = z.lazy(() => this.#build(rule));
      this.#lazies.push(lazy);
      return lazy;
    }
    // Only references can make a schema this deep or this large. From here on, only the validator
    // checks it.
    if (this.#open.size > LIMITS.schemaDepth * 2 || this.#room < 0) {
      return this.#guard(z.unknown(), rule);
    }
    for (const { enum: choices = [], properties = {} } of this.#checker.partsOf([rule])) {
      this.#room -= 1 + choices.length + Object.keys(properties).length;
    }
    this.#open.add(rule);
    const type = annotate(this.#guarded(rule), rule);
    this.#open.delete(rule);
    this.#built.set(rule, type);
    return type;
  }

  #guarded(rule: Rule): z.ZodType {
    if (rule === NOTHING) return z.never();
    const keywords = Object.keys(rule).filter((keyword) => keyword !== "source");
    if (keywords.length === 0) return z.unknown();
    const alone = this.#checker.targetOf(rule) ?? (rule.allOf?.length === 1 && rule.allOf[0]);
    if (alone && keywords.length === 1) return this.#build(alone);
    const type = this.#structure(rule);
    if (!isNative(rule, keywords)) return this.#guard(type, rule);
    return /array|union/.test(type.def.type) ? this.#guard(type) : type;
  }

  /** Puts `type` under the deadline if the schema needs one, and under the validator for `rule`. */
  #guard(type: z.ZodType, rule?: Rule): z.ZodType {
    const check = rule && ((value: unknown) => findProblems(this.#checker, rule, value));
    return guardType(type, { check, needsDeadline: this.#checker.linked.canBeSlow });
  }

  #structure(rule: Rule): z.ZodType {
    const parts = this.#checker.partsOf([rule]);
    const choices = parts.map(ownChoices).find(Boolean);
    if (choices?.length && choices.every(isPrimitive)) {
      const isWords = choices.every((c) => typeof c === "string" && c !== "__proto__");
      return isWords && !("const" in rule) ? z.enum(choices as string[]) : z.literal(choices);
    }
    const hasFields = parts.some((part) => part.properties);
    const branches = rule.anyOf ?? rule.oneOf;
    if (branches && !hasFields && !rule.type) return z.union(branches.map((b) => this.#build(b)));
    const types = this.#checker.typesOf([rule]);
    if (types) return unionOf(types.map((type) => this.#ofType(type, parts)));
    return hasFields ? z.union([this.#ofType("object", parts), z.unknown()]) : z.unknown();
  }

  #ofType(type: string, parts: readonly Rule[]): z.ZodType {
    switch (type) {
      case "object":
        return this.#object(parts);
      case "array": {
        const items = parts.find((part) => part.items && !part.prefixItems)?.items;
        return bounded(z.array(items ? this.#build(items) : z.unknown()), parts);
      }
      case "string":
        return bounded(z.string(), parts);
      case "integer":
        return bounded(z.int(), parts);
      case "number":
        return bounded(z.number(), parts);
      default:
        return type === "boolean" ? z.boolean() : z.null();
    }
  }

  #object(parts: readonly Rule[]): z.ZodType {
    const required = new Set(parts.flatMap((part) => part.required ?? []));
    const shape = new Map<string, z.ZodType>();
    for (const [name, rule] of parts.flatMap((part) => Object.entries(part.properties ?? {}))) {
      if (shape.has(name)) continue;
      const type = this.#build(rule);
      shape.set(name, required.has(name) ? type : this.#optional(type, rule));
    }
    const rest = parts.find((part) => part.additionalProperties && !part.patternProperties);
    const others = rest?.additionalProperties
      ? this.#build(rest.additionalProperties)
      : z.unknown();
    const type = z.object(Object.fromEntries(shape)).catchall(others);
    return this.#guard(type);
  }

  /** Optional types are made only here, and never from a type that is already optional. */
  #optional(type: z.ZodType, rule: Rule): z.ZodType {
    return this.#withDefault(type, rule) ?? describeLike(type, type.optional());
  }

  #withDefault(type: z.ZodType, rule: Rule): z.ZodType | undefined {
    const fallback = this.#checker.annotationOf([rule], "default");
    if (fallback === undefined || !this.#allows(rule, fallback)) return undefined;
    return describeLike(
      type,
      type.default(() => structuredClone(fallback)),
    );
  }

  #allows(rule: Rule, value: unknown): boolean {
    const check = () => this.#checker.accepts(rule, value);
    if (this.#room < 0) return false;
    try {
      return this.#checker.linked.canBeSlow ? withinDeadline(check) : check();
    } catch {
      // After one timeout, the conversion runs no more slow checks.
      this.#room = -1;
      return false;
    }
  }
}

function unionOf(types: readonly z.ZodType[]): z.ZodType {
  const [first, second] = types;
  return second ? z.union(types) : (first ?? z.never());
}

function annotate(type: z.ZodType, { source = {} }: Rule): z.ZodType {
  // Beside a `type`, Zod's structure leaves the branches out. A reference would dangle in a copy.
  const branches = ["oneOf", "anyOf"].filter(
    (key) => source.type && key in source && !JSON.stringify(source[key]).includes('"$ref"'),
  );
  const keys = [...METADATA.filter((key) => key in source), ...branches];
  const entries = keys.map((key) => [key, source[key]]);
  return entries.length > 0 ? type.meta(Object.fromEntries(entries)) : type;
}

function describeLike({ description }: z.ZodType, wrapper: z.ZodType): z.ZodType {
  return description === undefined ? wrapper : wrapper.describe(description);
}
