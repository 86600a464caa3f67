// The one table of which files are scripts and what runs them.
import { extensionOf } from "./script-path.js";
import { shellTokens } from "./shell-tokens.js";

/** The language of a script. `javascript` covers TypeScript, and `shell` the POSIX-like shells. */
export type Language =
  | "python"
  | "shell"
  | "javascript"
  | "fish"
  | "ruby"
  | "perl"
  | "php"
  | "lua"
  | "r"
  | "julia"
  | "swift"
  | "powershell"
  | "applescript";

interface Row {
  /** The programs that run a script named after them, without version numbers. */
  readonly interpreters: string;
  /** By extensions, the commands that can run such a file, best first. */
  readonly runners: Readonly<Record<string, readonly string[]>>;
}

const TABLE: Readonly<Record<Language, Row>> = {
  python: { interpreters: "python py pypy", runners: { py: ["python3", "python"] } },
  shell: {
    interpreters: "sh bash zsh dash ksh",
    runners: { "sh bash": ["bash", "sh"], zsh: ["zsh"], dash: ["dash", "sh"], ksh: ["ksh"] },
  },
  javascript: {
    interpreters: "node nodejs tsx ts-node bun deno",
    runners: { "js mjs cjs": ["node"], "ts mts cts": ["tsx", "bun", "npx --yes tsx"] },
  },
  fish: { interpreters: "fish", runners: { fish: ["fish"] } },
  ruby: { interpreters: "ruby", runners: { rb: ["ruby"] } },
  perl: { interpreters: "perl", runners: { pl: ["perl"] } },
  php: { interpreters: "php", runners: { php: ["php"] } },
  lua: { interpreters: "lua luajit", runners: { lua: ["lua", "luajit"] } },
  r: { interpreters: "Rscript", runners: { "R r": ["Rscript"] } },
  julia: { interpreters: "julia", runners: { jl: ["julia"] } },
  swift: { interpreters: "swift", runners: { swift: ["swift"] } },
  powershell: {
    interpreters: "pwsh powershell",
    runners: { ps1: ["pwsh -File", "powershell -File"] },
  },
  applescript: { interpreters: "osascript", runners: { "applescript scpt": ["osascript"] } },
};

const byInterpreter = new Map<string, Language>();
const byExtension = new Map<string, Language>();
const runners = new Map<string, string[][]>();
for (const [language, row] of Object.entries(TABLE) as [Language, Row][]) {
  for (const name of row.interpreters.split(" ")) byInterpreter.set(name, language);
  for (const [extensions, commands] of Object.entries(row.runners)) {
    const words = commands.map((command) => command.split(" "));
    for (const extension of extensions.split(" ")) {
      byExtension.set(`.${extension}`, language);
      runners.set(`.${extension}`, words);
    }
  }
}

/** By a script's extension, with its dot, the commands that can run it, best first. */
export const RUNNERS: ReadonlyMap<string, readonly (readonly string[])[]> = runners;

/** The extensions of scripts, without dots. They hold nothing that a regex would need escaped. */
export const SCRIPT_EXTENSIONS: readonly string[] = [...runners.keys()].map((key) => key.slice(1));

/** A program without its folder, which may be a Windows one. */
export function programName(word: string): string {
  return word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
}

/** The program's name without folder, `.exe` or version: `python` for `/usr/bin/python3.12`. */
export function familyOf(word: string): string {
  return programName(word).replace(/[\d.]{0,8}(\.exe)?$/, "");
}

/** Whether the program runs the script that is named after it. */
export function isInterpreter(word: string): boolean {
  return byInterpreter.has(familyOf(word));
}

/** Whether a file is a script, by its extension. One with no extension is if it has a shebang. */
export function isScriptPath(path: string): boolean {
  return runners.has(extensionOf(path));
}

/** A script's language: by its extension, or else by the shebang in `text`. */
export function languageOf(path: string, text = ""): Language | undefined {
  const known = byExtension.get(extensionOf(path));
  if (known) return known;
  for (const word of shebangOf(text)) {
    const language = word === "uv" ? "python" : byInterpreter.get(familyOf(word));
    if (language) return language;
  }
  return undefined;
}

/** The words of a script's `#!` line; empty if it has none. */
export function shebangOf(text: string): string[] {
  if (!text.startsWith("#!")) return [];
  const line = /^#!(.{1,500})(?:[\r\n]|$)/.exec(text.slice(0, 600))?.[1];
  return shellTokens(line ?? "").map((token) => token.text);
}
