// Decides what an example's own values mean: their type, and whether they are sent by default.
import { isObject, type JsonSchema } from "@sc/core/lite";
import type { Parameter } from "./parameter-list.js";
import { isGraphQl } from "./placeholders.js";

/** Keys whose value selects an operation or a format, and so is part of what the example does. */
const PROTOCOL_KEY =
  /^(?:jsonrpc|method|action|op|operation|operationName|cmd|command|function|module|mode|model|model_?id|engine|type|grant_type|(?:response_|output_?)?format|output|alt|f|v|(?:api[-_]?)?version|part|uploadType|valueInputOption|purpose|messaging_product)$/i;
/** Keys whose value is the subject of one call. */
const SUBJECT_KEY =
  /^(?:q|s|search|term|text|keywords?|tags?|lat|latitude|lon|lng|longitude|from|to|start|end|since|until|before|after|cursor|city|location|symbols?|ticker|slug|user|zip|year)$|query|search|text|amount|name$|(?:^|_)ids?$|address|date|time$/i;
const COUNT_KEY = /^(?:limit|offset|page|count|skip|top|days)$|per_?page|page_?size|^max|^num/i;
const ID_KEY = /(?:^|_)id$|[a-z]I[dD]$/;
const SAMPLE_VALUE = /\d{4}-|\d{6}|[@ []|:\/\/|^0x|123|xxx|\b(?:LAT|LON|LNG)\b|^\w{24}/;
const NUMBER = /^-?(?:0|[1-9]\d{0,8})(?:\.\d{0,8}[1-9])?$/;

/** A value in a query or a form. A request that only reads also keeps settings such as `limit=5`. */
export function textLiteral(key: string, text: string, onlyReads: boolean): Parameter {
  const isId = /(?:^|_|[a-z](?=I))(?:[Ii][Dd]s?)$|zip|code|phone|version|^[qv]$/.test(key);
  const isTyped = !isId && (NUMBER.test(text) || text === "true" || text === "false");
  const example: unknown = isTyped ? JSON.parse(text) : text;
  const isSetting = onlyReads && !isId && !SUBJECT_KEY.test(key) && !SAMPLE_VALUE.test(text);
  const isDefault = text !== "" && !text.includes("...") && (isSetting || isProtocol(key, text));
  return { schema: schemaOf(key, example), example, isDefault };
}

/** A member of a JSON body. A sample is not sent unless it is given, since a request may write. */
export function jsonLiteral(key: string, example: unknown): Parameter {
  const isDefault = typeof example === "string" ? isProtocol(key, example) : key === "max_tokens";
  return { schema: schemaOf(key, example), example, isDefault };
}

function isProtocol(key: string, text: string): boolean {
  if (key === "query") return isGraphQl(text) && !text.trimStart().startsWith("mutation");
  return PROTOCOL_KEY.test(key) && /^[\w.:/,-]+$/.test(text) && !text.includes("...");
}

function schemaOf(key: string, value: unknown): JsonSchema {
  if (Array.isArray(value)) {
    const types = new Set(value.map((item) => (Array.isArray(item) ? "array" : typeof item)));
    const isUniform = types.size === 1 && key !== "params" && !value.includes(null);
    return { type: "array", items: isUniform ? schemaOf("", value[0]) : {} };
  }
  if (isObject(value)) return { type: "object" };
  if (value === null) return {};
  // Only an integer keeps all its digits, which an id needs.
  const isInteger = Number.isInteger(value) && (COUNT_KEY.test(key) || ID_KEY.test(key));
  return { type: isInteger ? "integer" : typeof value };
}
