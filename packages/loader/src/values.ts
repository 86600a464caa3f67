/** `value` as trimmed text, unless it is empty or no scalar. */
export function asText(value: unknown): string | undefined {
  if (typeof value === "string") return value.trim() || undefined;
  return typeof value === "number" ? String(value) : undefined;
}

/** The texts of a list, or of one string with commas, as OpenClaw reads its lists. */
export function asTexts(value: unknown): string[] {
  const items: unknown = typeof value === "string" ? value.split(",") : value;
  return Array.isArray(items) ? items.map(asText).filter((text) => text !== undefined) : [];
}

/** Adds the texts of `value` that `list` lacks. */
export function addTexts(list: Set<string>, value: unknown): void {
  if (value !== undefined) for (const text of asTexts(value)) list.add(text);
}

/** Whether a value is one of the spellings of "true" that OpenClaw accepts. */
export function isYes(value: unknown): boolean {
  return value === true || /^(?:true|yes|on|1)$/i.test(asText(value) ?? "");
}

/** Sets an own property, even one called `__proto__`. */
export function setOwn(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else {
    const attributes = { value, enumerable: true, writable: true, configurable: true };
    Object.defineProperty(object, key, attributes);
  }
}

/** The value under `keys`, through own properties only. */
export function lookUp(root: unknown, keys: readonly string[]): unknown {
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** The number of line ends in `text` between two offsets. */
export function countLines(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at !== -1 && at < to; at = text.indexOf("\n", at + 1)) {
    count++;
  }
  return count;
}
