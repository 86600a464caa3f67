// What the user is told about a turn, beside its calls and its answer.
import type { Diagnostic } from "@sc/core/lite";
import type { ChatEvent } from "./events.js";

export function contextLowered(asked: number, size: number): ChatEvent {
  const message = `This model's context holds ${size} tokens, so that is used in place of ${asked}.`;
  return notice({ severity: "warning", code: "chat/context-lowered", message });
}

export function askingAgain(fault: "an empty reply" | "a malformed call"): ChatEvent {
  const message = `The model gave ${fault}, so it is asked again.`;
  return notice({ severity: "info", code: "chat/asked-again", message });
}

export function answerCut(): ChatEvent {
  const message = "The answer is unfinished: the model ran out of tokens.";
  const hint = "Raise --num-ctx, or the model's num_predict.";
  return notice({ severity: "warning", code: "chat/answer-cut", message, hint });
}

export function waiting(delayMs: number): ChatEvent {
  const message = `Ollama is busy. Trying again in ${delayMs / 1000} s.`;
  return notice({ severity: "info", code: "chat/waiting", message });
}

export function imagesNotSent(model: string): ChatEvent {
  const message = `The result has an image, which ${model} can't see.`;
  const hint = 'Choose a model for which `ollama show MODEL` lists "vision".';
  return notice({ severity: "info", code: "chat/image-not-sent", message, hint });
}

export function shortened(window: number, changes: readonly string[], isLoss: boolean): ChatEvent {
  const message = `To fit ${window} tokens, sc ${changes.join("; ")}.`;
  const severity = isLoss ? "warning" : "info";
  return notice({
    severity,
    code: "chat/shortened",
    message,
    hint: "--num-ctx raises the context.",
  });
}

function notice(diagnostic: Diagnostic): ChatEvent {
  return { type: "notice", diagnostic };
}
