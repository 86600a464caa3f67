import { ProtocolError } from "@modelcontextprotocol/client";
import type { JsonObject } from "@sc/core/lite";

const MAX_PAGES = 1000;

/** The items under `key` on each page of a list, unchecked. It stops once it has more than `limit`. */
export async function listPages(
  ask: (params: JsonObject) => Promise<JsonObject>,
  key: string,
  limit = Number.POSITIVE_INFINITY,
): Promise<unknown[]> {
  let items: unknown[] = [];
  const seen = new Set<string>();
  let cursor: unknown;
  do {
    if (seen.size >= MAX_PAGES) throw new Error(`it has over ${MAX_PAGES} pages`);
    // An empty cursor is valid, but some servers mean by it that the list has ended. Given it back,
    // they refuse it or start again.
    const page = await ask(cursor === undefined ? {} : { cursor }).catch((error): JsonObject => {
      if (cursor === "" && error instanceof ProtocolError) return { [key]: [] };
      throw error;
    });
    const found = page[key];
    if (!Array.isArray(found)) throw new Error(`its answer holds no list of ${key}`);
    cursor = page.nextCursor;
    const identity = JSON.stringify(found.length > 0 ? found : { cursor });
    if (seen.has(identity)) break;
    seen.add(identity);
    items = items.concat(found);
  } while ((cursor || cursor === "") && items.length <= limit);
  return items;
}
