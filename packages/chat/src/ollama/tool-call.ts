import { isObject } from "@sc/core/lite";
import type { ChatToolCall } from "../events.js";
import { parseObject } from "./transport.js";

/**
 * Reads a call in any of the shapes that servers and models use. Its arguments always become an
 * object, since Ollama refuses a conversation that holds any others.
 */
export function toToolCall(value: unknown): ChatToolCall | undefined {
  if (!isObject(value)) return undefined;
  const call = isObject(value.function) ? value.function : value;
  if (typeof call.name !== "string") return undefined;
  const given = call.arguments ?? call.parameters;
  const args = typeof given === "string" ? parseObject(given) : given;
  return {
    ...(typeof value.id === "string" && { id: value.id }),
    function: { name: call.name, arguments: isObject(args) ? args : {} },
  };
}
