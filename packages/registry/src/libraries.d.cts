export function loadCommander(): typeof import("commander");
export function loadZod(): typeof import("zod");
