import { type CallResult, callFailure, capOutput, messageOf } from "@sc/core/lite";
import type { Call } from "./entry.js";

/** Code that answers a call. Text that it returns is the output; any other value becomes JSON. */
export type ToolHandler<Args> = (args: Args, context: { readonly signal: AbortSignal }) => unknown;

/** Runs a handler within a call's limits. Past them it is signalled, since it can't be ended. */
export async function runHandler<Args>(
  handler: ToolHandler<Args>,
  args: Args,
  { signal, timeoutMs, maxOutputBytes, dryRun }: Call,
): Promise<CallResult> {
  const { stringifyExactJson } = await import("@sc/core/exact-json");
  if (dryRun) return { ok: true, output: stringifyExactJson(args) };
  const controller = new AbortController();
  const stopped = new Promise<CallResult>((resolve) => {
    controller.signal.addEventListener("abort", () =>
      resolve(
        signal?.aborted
          ? callFailure("call/cancelled", "The call was cancelled.")
          : callFailure("call/timeout", `The tool gave no answer in ${timeoutMs / 1000} s.`),
      ),
    );
  });
  const answer = async (): Promise<CallResult> => {
    const value = await handler(args, { signal: controller.signal });
    const text = typeof value === "string" ? value : stringifyExactJson(value);
    return { ok: true, ...capOutput(text, maxOutputBytes) };
  };

  const stop = () => controller.abort();
  const timer = setTimeout(stop, timeoutMs);
  signal?.addEventListener("abort", stop);
  try {
    return await Promise.race([stopped, answer()]);
  } catch (error) {
    return callFailure("call/handler-failed", messageOf(error));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}
