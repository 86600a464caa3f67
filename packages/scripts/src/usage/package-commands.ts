import { isOrdinary } from "./find-programs.js";

/** A command that runs a package by its name, as `npx -y kettle@2` and `python3 -m kettle` do. */
export interface PackageCommand {
  /** What its tool is called. */
  readonly name: string;
  /** The words up to its first argument. */
  readonly words: readonly string[];
}

/** Text of which a line must hold one piece to run a package. */
export const PACKAGE_NEEDLES = ["npx ", "bunx ", "uvx ", "pipx run ", " dlx ", " -m "];

const RUNNER =
  /^(?:(?:npx|bunx|pnpx|uvx)|pipx run|(?:pnpm|yarn) dlx|uv tool run|(?:uv run )?python[\d.]* -m)(?= )/;
const VALUED = new Set("-p --package --from --with --python --spec".split(" "));
const PACKAGE = /^(?:@([\w.-]+)\/)?([a-z][\w.-]*?)(?:\[[\w,]+\])?(?:(?:@|==)[\w.^~-]+)?$/i;
/** Installers, scaffolders, and the modules of Python's own library. */
const NOT_A_TOOL =
  /^(?:create(?:-.*)?|add-skill|openskills|ensurepip|http\.server|json\.tool|unittest|py_compile|compileall|build|twine|pdb|cProfile|timeit|doctest|site|serve|http-server|husky|degit|(?:scripts|src|tests?|app|main)(?:\..*)?)$/;

export function readPackageCommand(words: readonly string[]): PackageCommand | undefined {
  const start = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  const runner = RUNNER.exec(words.slice(start, start + 5).join(" "))?.[0];
  if (!runner) return undefined;
  let at = start + runner.split(" ").length;
  while (words[at]?.startsWith("-")) at += VALUED.has(words[at] ?? "") ? 2 : 1;
  const [, scope, name] = PACKAGE.exec(words[at] ?? "") ?? [];
  if (
    !name ||
    NOT_A_TOOL.test(name) ||
    /\.(?:py|[cm]?[jt]s)$/.test(name) ||
    (!scope && isOrdinary(name))
  )
    return undefined;
  const own = words.slice(start, at + 1);
  if (own.some((word) => /[$<{]/.test(word))) return undefined;
  return {
    name:
      scope && /^(?:cli|mcp|core|sdk|server|skills?)$/.test(name)
        ? scope
        : name.replace(/\.(?:cli|main)$/, ""),
    // Many machines have no `python`.
    words: own.map((word, index) => (index === 0 && word === "python" ? "python3" : word)),
  };
}
