export function loadJson5(): typeof import("json5");
