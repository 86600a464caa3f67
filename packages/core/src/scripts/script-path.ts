// Paths inside a skill always use `/`. These run for every file, and `node:path` is slower.

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its dot; empty where there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot) : "";
}

/** The file's name less its extension. A Python package's `__main__.py` goes by its folder's. */
export function stemOf(path: string): string {
  const name = fileNameOf(path.replace(/\/__main__\.py$/, ""));
  return name.slice(0, name.length - extensionOf(name).length);
}
