import { ScError } from "@sc/core/lite";
import * as failures from "../failures.js";
import { Refusal } from "./transport.js";

// Ollama's errors have no codes, and their wording differs between its runners and parsers.
const TOO_LONG = /context (length|size|window)/i;
const UNPARSED_CALL =
  /tool[ _]?call|failed to parse|XML syntax error|invalid character|unexpected end of JSON/i;

/** The coded error for what a request threw. After an abort, it throws the signal's reason. */
export function explain(error: unknown, model: string, signal?: AbortSignal): ScError {
  signal?.throwIfAborted();
  if (ScError.is(error)) return error;
  if (!(error instanceof Refusal)) return failures.droppedStream(error);
  const { status, message } = error;
  if (status === 404 || message === "invalid model name") return failures.unknownModel(model);
  if (message.endsWith("does not support tools")) return failures.noToolSupport(model);
  if (status === 503) return failures.serverBusy(error);
  const isInternal = status === 200 || status === 500;
  if (isInternal && UNPARSED_CALL.test(message)) return failures.malformedCall(error);
  return failures.serverError(error, isInternal);
}

export function isPromptTooLong(error: unknown): boolean {
  return error instanceof Refusal && error.status === 400 && TOO_LONG.test(error.message);
}
