import { isObject, ScError } from "@sc/core/lite";
import { lookUp } from "./values.js";

/** Throws a coded error for a caller's wrong argument. `message` says what is expected. */
export function assertArgument(isValid: boolean, message: string): void {
  if (!isValid) throw new ScError("loader/invalid-argument", message);
}

const OPTION_TYPES = { cwd: "string", home: "string", env: "object", onProgress: "function" };

/** Checks the options that `SkillLoader` and `defaultRoots` take. Each may be left out. */
export function assertOptions(options: unknown): void {
  assertArgument(isObject(options), "Give the options as an object.");
  for (const [key, type] of Object.entries(OPTION_TYPES)) {
    const value = lookUp(options, [key]) ?? undefined;
    assertArgument([type, "undefined"].includes(typeof value), `"${key}" must be of type ${type}.`);
  }
}
