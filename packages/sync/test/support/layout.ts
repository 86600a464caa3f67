/** A layout from `{folder: {path: text}}`. */
export function layoutOf(folders, root = "skills") {
  return {
    root,
    folders: Object.entries(folders).map(([name, files]) => ({
      name,
      plugin: `skill:${name}`,
      files: Object.entries(files).map(([path, file]) => ({
        path,
        ...(typeof file === "string" ? { content: file } : file),
      })),
    })),
  };
}
