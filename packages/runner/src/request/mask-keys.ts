import { MASK } from "./filler.js";

/** A shorter value may well occur in an address or a reply by chance. */
export const MIN_SECRET_LENGTH = 6;

/** Masks each key in `text`, also where it is escaped for a URL or for JSON. */
export function maskKeys(text: string, keys: readonly string[]): string {
  return keys
    .filter((key) => key.length >= MIN_SECRET_LENGTH)
    .flatMap((key) => {
      const inQuery = new URLSearchParams({ "": key }).toString().slice(1);
      const inJson = JSON.stringify(key).slice(1, -1);
      return [key, inQuery, inQuery.replaceAll("+", "%20"), inJson, inJson.replaceAll("/", "\\/")];
    })
    .sort((a, b) => b.length - a.length)
    .reduce((masked, spelling) => masked.replaceAll(spelling, MASK), text);
}
