import { ScError } from "@sc/core/lite";

/** Throws a coded error for a caller's wrong argument. `message` says what is expected. */
export function assertArgument(isValid: boolean, message: string): void {
  if (!isValid) throw new ScError("loader/invalid-argument", message);
}
