import { messageOf, ScError } from "@sc/core/lite";
import { errorCode } from "./disk.js";

/** Runs `work`, and turns an error of the file system into an `ScError`. */
export async function reportingFailure<Value>(
  root: string,
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await work();
  } catch (cause) {
    if (ScError.is(cause) || !(cause instanceof Error && "syscall" in cause)) throw cause;
    const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(cause) ?? "");
    throw new ScError("sync/failed", `sync stopped: ${messageOf(cause)}`, {
      file: root,
      hint: `${isFull ? "Free some space" : "Fix that"}, and run it again: it carries on where it stopped.`,
      cause,
    });
  }
}
