import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

const { exports } = JSON.parse(readFileSync("package.json", "utf8")) as {
  exports: Record<string, string | { default: string }>;
};

const entryPoints = Object.values(exports).flatMap((target) =>
  typeof target === "string" ? [] : target.default.replace(/^\.\/dist\/(.*)\.js$/, "src/$1.ts"),
);

/** Every package is built alike: `dist/<name>.js` comes from `src/<name>.ts`. */
export default defineConfig({
  entry: entryPoints,
  // A package's `#libraries` must stay a CommonJS file of its own, to load them late.
  external: [/^#/],
  format: "esm",
  target: "node20",
  removeNodeProtocol: false,
  clean: true,
  silent: true,
});
