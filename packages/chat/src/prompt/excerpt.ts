import { stringifyExactJson } from "@sc/core/exact-json";
import { estimateTokens } from "@sc/export-ollama";
import type { ChatMessage } from "../events.js";
import type { Entry } from "../turn.js";
import { cutNote, imagesLeftOut } from "../wording.js";

/** What a template puts around each message. */
const FRAME_TOKENS = 8;
/** Ollama's own estimate. */
const IMAGE_TOKENS = 768;
/** The room that a message's text keeps beside its images. */
const CAPTION_TOKENS = 90;
/** An upper limit on the average length of a token. It bounds the search for a cut. */
const MAX_CHARACTERS_PER_TOKEN = 8;

/** As much of a message as a prompt holds. */
export interface Excerpt {
  readonly entry: Entry;
  readonly message: ChatMessage;
  readonly tokens: number;
  /** How many characters of the content it shows. */
  readonly shown: number;
}

const wholes = new WeakMap<Entry, Excerpt>();

/** All of a message. */
export function whole(entry: Entry): Excerpt {
  const { message } = entry;
  const all = wholes.get(entry) ?? measure(entry, message, message.content.length);
  wholes.set(entry, all);
  return all;
}

/**
 * A message cut to `tokens` where that can be done. It loses its thinking first, then the images
 * that don't fit, then the end of its text. Its calls are never cut.
 */
export function excerpt(entry: Entry, tokens: number): Excerpt {
  const all = whole(entry);
  if (all.tokens <= tokens) return all;

  const { content, thinking: _thinking, images = [], ...rest } = entry.message;
  const kept = images.slice(0, Math.max(0, (tokens - CAPTION_TOKENS) / IMAGE_TOKENS));
  const cutAt = (end: number) => {
    const notes = [
      end < content.length ? cutNote(end, content.length, entry.source) : "",
      kept.length < images.length ? imagesLeftOut(images.length - kept.length) : "",
    ];
    const text = content.slice(0, end) + notes.join("");
    return measure(
      entry,
      { ...rest, content: text, ...(kept.length > 0 && { images: kept }) },
      end,
    );
  };
  const withAllText = cutAt(content.length);
  if (withAllText.tokens <= tokens) return withAllText;

  let [low, high] = [0, Math.min(content.length, Math.ceil(tokens * MAX_CHARACTERS_PER_TOKEN))];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (cutAt(middle).tokens <= tokens) low = middle;
    else high = middle - 1;
  }
  const cut = cutAt(cleanEnd(content, low));
  return cut.tokens < withAllText.tokens ? cut : withAllText;
}

export function totalTokens(parts: readonly { readonly tokens: number }[]): number {
  return parts.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** Steps back to the end of a line if one is near, and never splits a character. */
function cleanEnd(text: string, end: number): number {
  const lineEnd = text.slice(0, end).lastIndexOf("\n") + 1;
  if (lineEnd > end * 0.8) return lineEnd;
  return (text.codePointAt(end - 1) ?? 0) > 0xffff ? end - 1 : end;
}

function measure(entry: Entry, message: ChatMessage, shown: number): Excerpt {
  const { content, thinking = "", tool_calls: calls, images = [] } = message;
  const textTokens = estimateTokens(content + thinking + stringifyExactJson(calls));
  return {
    entry,
    message,
    shown,
    tokens: FRAME_TOKENS + textTokens + images.length * IMAGE_TOKENS,
  };
}
