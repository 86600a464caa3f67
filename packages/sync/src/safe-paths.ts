/** The start of the names of sync's own files in a root. No layout may use it. */
export const OWN_PREFIX = ".sc-";

/** The folders above a relative path, outermost first. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1))
    parents.push(path.slice(0, end));
  return parents;
}
