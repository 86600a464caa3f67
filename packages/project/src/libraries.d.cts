export function loadJsonc(): typeof import("jsonc-parser");
