import { createRequire } from "node:module";

export function loadYaml(): typeof import("yaml") {
  return createRequire(import.meta.url)("yaml");
}

export function loadJson5(): typeof import("json5") {
  return createRequire(import.meta.url)("json5");
}
