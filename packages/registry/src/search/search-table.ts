import type { SearchHit } from "@sc/core/lite";
import type { CallPolicy } from "../entries/policy.js";
import type { EntryTable } from "../entry-table.js";
import { type Accept, SearchIndex } from "./search-index.js";

const LONGEST_QUERY = 1000;

const indexes = new WeakMap<EntryTable, SearchIndex>();

/** The best hits among the plugins that `accept` takes. A table is indexed at its first search. */
export function searchTable(
  { table, policy }: { readonly table: EntryTable; readonly policy: CallPolicy },
  query: string,
  limit: number,
  accept: Accept = () => true,
): Promise<SearchHit[]> {
  const index = indexes.get(table) ?? new SearchIndex(table.entries, policy);
  indexes.set(table, index);
  return index.search(query.slice(0, LONGEST_QUERY), limit, accept);
}
