import type { CallResult, Diagnostic, JsonObject } from "@sc/core/lite";

/** A model's request to use a tool, in Ollama's shape. An integer past 2^53 is a bigint. */
export interface ChatToolCall {
  readonly id?: string;
  readonly function: { readonly name: string; readonly arguments: JsonObject };
}

/** One message of a conversation, in Ollama's shape. */
export interface ChatMessage {
  readonly role: "system" | "user" | "assistant" | "tool";
  readonly content: string;
  /** On a reply with calls: the reasoning that led to them, which the model needs to go on. */
  readonly thinking?: string;
  /** On a result, for a vision model: its images, in base64. */
  readonly images?: readonly string[];
  readonly tool_calls?: readonly ChatToolCall[];
  /** On a result: the tool that gave it. */
  readonly tool_name?: string;
  /** On a result: the call that it answers. */
  readonly tool_call_id?: string;
}

/** Something that happened during a turn. */
export type ChatEvent =
  /** The next piece of the model's reply. */
  | { readonly type: "text"; readonly text: string }
  /** The next piece of a thinking model's reasoning. */
  | { readonly type: "thinking"; readonly text: string }
  /** A call that is about to be made. */
  | { readonly type: "call"; readonly name: string; readonly args: JsonObject }
  /** The whole result of the last call. */
  | { readonly type: "result"; readonly name: string; readonly result: CallResult }
  /** Something was shortened, left out or tried again. */
  | { readonly type: "notice"; readonly diagnostic: Diagnostic }
  /** The turn's last event: the whole text of its final reply. */
  | { readonly type: "answer"; readonly text: string };
