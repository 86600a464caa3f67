import type { JsonSchema } from "@sc/core/lite";
import { isSecretName, type ParameterPiece, type TextTemplate } from "@sc/core/scripts";
import { brief } from "../reading/brief.js";
import { Unreadable } from "../reading/budget.js";
import type { Expansions } from "./expansions.js";
import { isSampleSecret, type Part, splitPlaceholders } from "./placeholders.js";

const MAX_PARAMETERS = 100;

/** What is known of a parameter. */
export interface Parameter {
  readonly schema?: JsonSchema;
  readonly required?: boolean;
  /** The example's own value. */
  readonly example?: unknown;
  /** Whether the example's value is sent when the caller gives none. */
  readonly isDefault?: boolean;
  readonly help?: string;
  readonly secret?: boolean;
}

/** Collects the parameters of one request while its parts are turned into templates. */
export class ParameterList {
  readonly expansions: Expansions;
  readonly #namedVariable: (placeholder: string) => string | undefined;
  readonly #parameters = new Map<string, Parameter>();
  readonly #placeholders = new Map<string, ParameterPiece>();

  constructor(expansions: Expansions, namedVariable: (name: string) => string | undefined) {
    this.expansions = expansions;
    this.#namedVariable = namedVariable;
  }

  /** Adds a parameter, under a name that is free and that every host accepts. */
  add(wanted: string, parameter: Parameter): ParameterPiece {
    if (this.#parameters.size === MAX_PARAMETERS)
      throw new Unreadable("it has too many parameters");
    const plain = wanted.replace(/[^\w.-]+/g, "_").replace(/^[_.-]{2,}|[_.-]+$/g, "");
    const base = (wanted.startsWith("$") ? plain.slice(1) : plain).slice(0, 56) || "value";
    let name = base;
    for (let count = 2; this.#parameters.has(name); count++) name = `${base}_${count}`;
    this.#parameters.set(name, parameter);
    return { parameter: name, ...(parameter.secret && { secret: true }) };
  }

  /** A text whose placeholders are required parameters. One name is one parameter throughout. */
  template(text: string, place?: "path", secret = false): TextTemplate {
    return splitPlaceholders(text, place).map((part) => {
      const piece = this.#resolve(part);
      if (typeof piece === "string" || "variable" in piece) return piece;
      const { placeholder: name, example } = piece;
      if (secret && "isShellName" in piece) return { variable: name };
      const isSecret =
        secret || (isSecretName(name) && (!place || /api|your|bot|^[A-Z_]+$/.test(name)));
      const parameter =
        this.#placeholders.get(name) ??
        this.add(name, { required: true, example, secret: isSecret });
      this.#placeholders.set(name, parameter);
      return parameter;
    });
  }

  /** A text whose new placeholders are optional, since another argument can stand in for it. */
  optionalTemplate(text: string, help: string): TextTemplate {
    const known = this.#parameters.size;
    const template = this.template(text);
    for (const [name, parameter] of [...this.#parameters].slice(known)) {
      this.#parameters.set(name, { ...parameter, required: false, help });
    }
    return template;
  }

  /**
   * The value of a query key, form field or JSON member. It is one parameter named after the key,
   * unless it has a variable, or fixed text around its placeholders. `literal` describes a plain one.
   */
  value(key: string, text: string, literal: Parameter): TextTemplate {
    const pieces = splitPlaceholders(text).map((part) => this.#resolve(part));
    const [first = ""] = pieces;
    if (pieces.length > 1) return this.template(text);
    if (typeof first === "string") {
      const secret = isSecretName(key) && (key !== "key" || isSampleSecret(first));
      const isKey = secret && isSampleSecret(first);
      const isBlank = isKey || (key.length > 2 && first === key.toUpperCase() && first !== key);
      return [this.add(key, isBlank ? { required: true, secret } : { ...literal, secret })];
    }
    if ("variable" in first) return [first];
    const { placeholder, example } = first;
    const isCredential = key !== "key" && isSecretName(key);
    if (isCredential && "isShellName" in first) return [{ variable: placeholder }];
    const shared = this.#placeholders.get(placeholder);
    if (shared?.parameter === key) return [shared];
    const secret = isSecretName(placeholder) || isCredential;
    const isTelling = placeholder.toLowerCase() !== key.toLowerCase() && placeholder !== "value";
    const help = isTelling ? `<${placeholder}>` : undefined;
    const piece = this.add(key, { required: true, example, secret, help });
    if (placeholder === key) this.#placeholders.set(key, piece);
    return [piece];
  }

  /** Whether a variable fills any part of the text. */
  hasVariable(text: string): boolean {
    return splitPlaceholders(text).some((part) => {
      const piece = this.#resolve(part);
      return typeof piece !== "string" && "variable" in piece;
    });
  }

  schema(): JsonSchema {
    const entries = [...this.#parameters];
    const required = entries.flatMap(([name, parameter]) => (parameter.required ? name : []));
    return {
      type: "object",
      properties: Object.fromEntries(entries.map(([name, p]) => [name, this.#propertyOf(p)])),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    };
  }

  #resolve(part: Part) {
    if (typeof part === "string") return part;
    if ("index" in part) return this.expansions.at(part.index);
    const variable = this.#namedVariable(part.placeholder);
    return variable ? { variable } : { placeholder: part.placeholder, example: undefined };
  }

  #propertyOf({ schema = { type: "string" }, example, isDefault, help }: Parameter): JsonSchema {
    if (isDefault) return { ...schema, default: example };
    const isShown = example !== undefined && example !== "";
    const shown =
      isShown && `Example: ${brief(this.expansions.show(JSON.stringify(example)), 500)}`;
    const description = [help, shown].filter(Boolean).join(" ");
    return { ...schema, ...(description && { description }) };
  }
}
