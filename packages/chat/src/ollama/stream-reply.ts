import { setTimeout } from "node:timers/promises";
import { isObject } from "@sc/core/lite";
import type { OllamaTool } from "@sc/export-ollama";
import type { ChatEvent, ChatMessage, ChatToolCall } from "../events.js";
import { droppedStream } from "../failures.js";
import { waiting } from "../notices.js";
import { explain, isPromptTooLong } from "./explain.js";
import { type Model, NEVER_CUT } from "./model.js";
import { TextCalls } from "./text-calls.js";
import { toToolCall } from "./tool-call.js";
import { Refusal, requestLines } from "./transport.js";

/** The waits before each new try, while the server is busy. */
const BUSY_DELAYS_MS = [500, 1000, 2000, 4000, 8000];
const MAX_DELAY_MS = 30_000;

export interface ReplyRequest {
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly OllamaTool[];
  /** Without it, the server uses its own context size. */
  readonly numCtx?: number;
  readonly signal: AbortSignal;
}

export interface Reply {
  readonly text: string;
  readonly thinking: string;
  readonly calls: readonly ChatToolCall[];
  /** The prompt's size as the server counted it, or 0. */
  readonly promptTokens: number;
  /** Whether it ended because the window or `num_predict` was used up. */
  readonly outOfRoom: boolean;
}

/** Streams one reply, waiting for a busy server. Returns nothing if the prompt is too long for it. */
export async function* streamReply(
  model: Model,
  request: ReplyRequest,
): AsyncGenerator<ChatEvent, Reply | undefined> {
  const { signal } = request;
  const delays = [...BUSY_DELAYS_MS];
  for (;;) {
    try {
      return yield* readReply(model, request);
    } catch (error) {
      if (isPromptTooLong(error)) return undefined;
      const backOff = delays.shift();
      if (!(error instanceof Refusal && error.status === 503 && backOff)) {
        throw explain(error, model.name, signal);
      }
      const delayMs = Math.min(Math.max(error.retryAfterMs ?? 0, backOff), MAX_DELAY_MS);
      yield waiting(delayMs);
      await setTimeout(delayMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}

async function* readReply(
  model: Model,
  { messages, tools, numCtx, signal }: ReplyRequest,
): AsyncGenerator<ChatEvent, Reply> {
  const options = { num_ctx: numCtx };
  const body = { model: model.name, messages, tools, options, stream: true, ...NEVER_CUT };
  const textCalls = new TextCalls(tools.map((tool) => tool.function.name));
  const calls: ChatToolCall[] = [];
  let [text, thinking] = ["", ""];
  function* say(piece: string): Generator<ChatEvent> {
    text += piece;
    if (piece) yield { type: "text", text: piece };
  }

  for await (const line of requestLines(model, { endpoint: "chat", body, signal })) {
    const message = isObject(line.message) ? line.message : {};
    if (typeof message.thinking === "string" && message.thinking) {
      thinking += message.thinking;
      yield { type: "thinking", text: message.thinking };
    }
    if (typeof message.content === "string") yield* say(textCalls.push(message.content));
    if (Array.isArray(message.tool_calls)) {
      calls.push(...message.tool_calls.flatMap((call) => toToolCall(call) ?? []));
    }
    if (!line.done) continue;

    const written = textCalls.end();
    yield* say(written.text);
    return {
      text,
      thinking,
      // Some models write out a call that they also make properly.
      calls: calls.length > 0 ? calls : written.calls,
      promptTokens: Number(line.prompt_eval_count) || 0,
      outOfRoom: line.done_reason === "length",
    };
  }
  throw droppedStream();
}
