import { isSpecType, ProtocolErrorCode } from "@modelcontextprotocol/client";
import { isObject, type JsonObject } from "@sc/core/lite";
import { parseMessage } from "../wire/long-integers.js";

export const MAX_MESSAGE_MIB = 64;

/**
 * A server's message, or batch of them, in the form that the SDK accepts. Undefined if it is not JSON.
 * The SDK (2.6) ignores a reply with any flaw, and its request then waits until the deadline.
 */
export function readMessage(json: string): unknown {
  const message = parseMessage(json);
  return Array.isArray(message) ? message.map(repairReply) : repairReply(message);
}

function repairReply(message: unknown): unknown {
  if (!isObject(message) || message.method) return message;
  const { id, result, error } = message;
  const isReply = "jsonrpc" in message || "result" in message;
  if (!isReply || (typeof id !== "string" && typeof id !== "number")) return message;

  const head = { jsonrpc: "2.0", id };
  const isFailure = isObject(error) ? Boolean(error.message || error.code) : Boolean(error);
  if (isFailure) return { ...head, error: repairError(error) };
  const reply = isObject(result) && { ...head, result: repairResult(withoutNulls(result)) };
  if (isSpecType.JSONRPCMessage(reply)) return reply;
  const flaw = reply ? 'has an invalid "id" or "_meta"' : 'has no object as "result"';
  return { ...head, error: repairError(`its reply ${flaw}`) };
}

function repairError(error: unknown): JsonObject {
  const { code, message, data } = isObject(error) ? error : { message: error };
  return {
    code: Number.isSafeInteger(code) ? code : ProtocolErrorCode.InternalError,
    message: typeof message === "string" ? message : JSON.stringify(error),
    data,
  };
}

/** Fills in what the answer to `initialize` must have and sc does not need. */
function repairResult(result: JsonObject): JsonObject {
  if (!("protocolVersion" in result)) return result;
  const info = withoutNulls(result.serverInfo);
  const capabilities = Object.entries(withoutNulls(result.capabilities))
    .filter(([, value]) => value !== false)
    .map(([name, value]) => [name, withoutNulls(value)]);
  return {
    ...result,
    serverInfo: { ...info, name: String(info.name ?? ""), version: String(info.version ?? "") },
    capabilities: Object.fromEntries(capabilities),
  };
}

/** Many languages write an unset field as null. */
function withoutNulls(value: unknown): JsonObject {
  const entries = Object.entries(isObject(value) ? value : {});
  return Object.fromEntries(entries.filter(([, item]) => item !== null));
}
