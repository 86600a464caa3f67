import { isObject } from "@sc/core/lite";
import type { ChatMessage, ChatToolCall } from "../events.js";

/**
 * Ollama 0.24.0 decodes a call's numbers as 64-bit floats, so a long id arrives rounded. The model
 * copied it from the conversation, where its digits can be found again if only one number fits.
 */
export function restoreDigits(call: ChatToolCall, messages: readonly ChatMessage[]): ChatToolCall {
  function restore(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(restore);
    if (isObject(value)) return restoreAll(value);
    if (!mayBeRounded(value)) return value;
    const sign = value < 0 ? "-" : "";
    const originals = new Set(
      messages
        .filter(({ role }) => role !== "assistant")
        .flatMap(({ content }) => content.match(/\d{16,}/g) ?? [])
        .filter((digits) => Number(sign + digits) === Number(value)),
    );
    return originals.size === 1 ? BigInt(sign + [...originals][0]) : value;
  }
  const restoreAll = (object: object) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, restore(value)]));
  return {
    ...call,
    function: { ...call.function, arguments: restoreAll(call.function.arguments) },
  };
}

/** Whether `value` is a long integer, written just as a float would be. */
function mayBeRounded(value: unknown): value is number | bigint {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "bigint" && String(Number(value)) === String(value);
}
