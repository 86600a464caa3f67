export function loadValidator(): typeof import("@cfworker/json-schema");
export function loadLevenshtein(): typeof import("fastest-levenshtein");
export function loadPicomatch(): typeof import("picomatch");
export function loadCrossSpawn(): Pick<typeof import("node:child_process"), "spawn">;
export function loadLosslessJson(): typeof import("lossless-json");
