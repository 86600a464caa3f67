import type * as Validator from "@cfworker/json-schema";
import { loadValidator } from "#libraries";
import { commonTypes, ownChoices, type Schema, typeOf } from "./keywords.js";
import { type LinkedSchema, linkSchema, type Rule } from "./link-schema.js";

/** Answers questions about the rules of one repaired schema. */
export class Checker {
  readonly linked: LinkedSchema;
  // Its CommonJS build loads faster, and need not load at all for a caller that checks nothing.
  readonly #validator = loadValidator();
  readonly #types = new Map<Rule, readonly string[] | undefined>();

  constructor(schema: Schema) {
    this.linked = linkSchema(schema);
  }

  accepts(rule: Rule, value: unknown): boolean {
    return this.errors(rule, value).length === 0;
  }

  /** The validator's own errors for the first problem with `value`, outermost rule first. */
  errors(rule: Rule, value: unknown): readonly Validator.OutputUnit[] {
    const targets = this.linked.targets as Record<string, Validator.Schema>;
    return this.#validator.validate(value, rule as Validator.Schema, "2020-12", targets).errors;
  }

  targetOf(rule: Rule): Rule | undefined {
    return rule.$ref === undefined ? undefined : this.linked.targets[rule.$ref];
  }

  /** `rules` and all that apply along with them, through `$ref` and `allOf`. */
  partsOf(rules: readonly Rule[]): Rule[] {
    const parts = new Set(rules);
    for (const part of parts) {
      for (const more of [this.targetOf(part), ...(part.allOf ?? [])]) if (more) parts.add(more);
    }
    return [...parts];
  }

  /** The types that a value may have under all of `rules`; undefined for any. */
  typesOf(rules: readonly Rule[]): readonly string[] | undefined {
    return this.partsOf(rules).reduce<readonly string[] | undefined>(
      (types, part) => commonTypes(types, this.#ownTypes(part)),
      undefined,
    );
  }

  /** The first `description` or `default` that was written on `rules` or their parts. */
  annotationOf(rules: readonly Rule[], keyword: "description" | "default"): unknown {
    return this.partsOf(rules).find((part) => part.source?.[keyword] !== undefined)?.source?.[
      keyword
    ];
  }

  #ownTypes(rule: Rule): readonly string[] | undefined {
    if (this.#types.has(rule)) return this.#types.get(rule);
    // A `$dynamicRef` can still lead back here.
    this.#types.set(rule, undefined);
    const choices = ownChoices(rule);
    const branches = (rule.anyOf ?? rule.oneOf)?.map((branch) => this.typesOf([branch]));
    const inBranches = branches?.every((types) => types !== undefined)
      ? branches.flat()
      : undefined;
    const types = rule.type ?? choices?.map(typeOf) ?? inBranches;
    this.#types.set(rule, types && [...new Set(types)]);
    return this.#types.get(rule);
  }
}

/** The rules that `parts` have for the value of one key. */
export function rulesForKey(parts: readonly Rule[], key: string): Rule[] {
  return parts.flatMap<Rule>(
    ({ properties = {}, patternProperties = {}, additionalProperties }) => {
      const rules = Object.entries(patternProperties).flatMap(([pattern, rule]) =>
        new RegExp(pattern, "u").test(key) ? [rule] : [],
      );
      if (Object.hasOwn(properties, key)) rules.unshift(properties[key] as Rule);
      return rules.length > 0 ? rules : (additionalProperties ?? []);
    },
  );
}

/** The rules that `parts` have for one item of a list. */
export function rulesForItem(parts: readonly Rule[], index: number): Rule[] {
  return parts.flatMap<Rule>((part) => part.prefixItems?.[index] ?? part.items ?? []);
}

/** The properties that `parts` name. */
export function namesIn(parts: readonly Rule[]): string[] {
  return [...new Set(parts.flatMap((part) => Object.keys(part.properties ?? {})))];
}
