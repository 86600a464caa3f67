import { isObject, type JsonObject, type PromptInfo, type ResourceInfo } from "@sc/core/lite";

/** The well-formed resources and templates in a server's or a lock's list. */
export function readResources(listed: unknown): ResourceInfo[] {
  return objectsIn(listed).flatMap((item) => {
    const uri = item.uri ?? item.uriTemplate;
    if (!isText(uri)) return [];
    const isTemplate = item.isTemplate === true || item.uri === undefined;
    const name = isText(item.name) ? item.name : uri;
    return {
      uri,
      name,
      ...textsOf(item, "description", "mimeType"),
      ...(isTemplate && { isTemplate }),
    };
  });
}

/** The well-formed prompts in a server's or a lock's list. */
export function readPrompts(listed: unknown): PromptInfo[] {
  return objectsIn(listed).flatMap((item) => {
    if (!isText(item.name)) return [];
    const args = objectsIn(item.arguments).flatMap((arg) =>
      isText(arg.name)
        ? { name: arg.name, ...textsOf(arg, "description"), required: arg.required === true }
        : [],
    );
    return {
      name: item.name,
      ...textsOf(item, "description"),
      ...(args.length > 0 && { arguments: args }),
    };
  });
}

export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

export function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

function textsOf(item: JsonObject, ...keys: string[]): Record<string, string> {
  return Object.fromEntries(keys.flatMap((key) => (isText(item[key]) ? [[key, item[key]]] : [])));
}
