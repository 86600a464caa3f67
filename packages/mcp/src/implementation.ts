import manifest from "../package.json" with { type: "json" };

/** How sc introduces itself to servers and to clients. */
export const IMPLEMENTATION = { name: "sc", version: manifest.version };
