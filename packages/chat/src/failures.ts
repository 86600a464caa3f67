// Every way in which a turn can fail, each with its remedy.
import { messageOf, ScError, shellQuote } from "@sc/core/lite";

export function invalidOption(name: string, value: number): ScError {
  return new ScError(
    "chat/invalid-option",
    `${name} must be a whole number above 0, not ${value}.`,
  );
}

export function busy(): ScError {
  return new ScError("chat/busy", "This conversation is in the middle of a turn.", {
    hint: "Finish or abort that turn first, or use another Chat.",
  });
}

export function invalidHost(): ScError {
  return new ScError("chat/invalid-host", "The address of the Ollama server is not valid.", {
    hint: "Set OLLAMA_HOST to a host and port, such as 127.0.0.1:11434, or to an http(s) URL.",
  });
}

export function noServer(origin: string, cause: unknown): ScError {
  const reason = (cause as NodeJS.ErrnoException).code ?? messageOf(cause);
  return new ScError("chat/no-server", `Can't connect to Ollama at ${origin} (${reason}).`, {
    hint: "Start it with `ollama serve`, or set OLLAMA_HOST to where it runs.",
    cause,
  });
}

export function notOllama(origin: string, status: number): ScError {
  const message = `The server at ${origin} gave a reply that is not Ollama's (HTTP ${status}).`;
  return new ScError("chat/not-ollama", message, {
    hint: "Check OLLAMA_HOST, which takes no /v1 or /api at its end, and any proxy in between.",
  });
}

export function unknownModel(model: string): ScError {
  return new ScError("chat/unknown-model", `The model "${model}" was not found in Ollama.`, {
    hint: `Get it with \`${shellQuote(["ollama", "pull", model])}\`, or pick one from \`ollama list\`.`,
  });
}

export function noToolSupport(model: string): ScError {
  return new ScError("chat/no-tool-support", `The model "${model}" does not support tools.`, {
    hint: 'Choose another model: one for which `ollama show MODEL` lists "tools" as a capability.',
  });
}

export function unauthorized(origin: string, signInLink: string): ScError {
  return new ScError("chat/unauthorized", `The server at ${origin} needs you to sign in.`, {
    hint: signInLink
      ? `Sign in at ${signInLink} and try again.`
      : "Run `ollama signin`. For ollama.com itself, set OLLAMA_API_KEY.",
  });
}

export function serverError(cause: Error, isInternal: boolean): ScError {
  const memory = " If it is short of memory, use a smaller model or lower --num-ctx.";
  return new ScError("chat/server-error", `Ollama failed: ${cause.message}`, {
    hint: `See the server's log.${isInternal ? memory : ""}`,
    cause,
  });
}

export function serverBusy(cause: Error): ScError {
  return new ScError("chat/server-busy", `Ollama is still busy: ${cause.message}`, {
    hint: "Try again later, or raise OLLAMA_MAX_QUEUE on the server.",
    cause,
  });
}

export function malformedCall(cause: Error): ScError {
  const message = `Ollama could not parse the model's tool call: ${cause.message}`;
  return new ScError("chat/malformed-call", message, {
    hint: "The model was asked three times. Rephrase the question, or use a larger model.",
    cause,
  });
}

export function droppedStream(cause?: unknown): ScError {
  const message = "The connection to Ollama was dropped before the reply was complete.";
  return new ScError("chat/dropped-stream", message, {
    hint: "Try again. If it keeps happening, see the server's log: it may be short of memory.",
    cause,
  });
}

export function emptyReply(outOfRoom: boolean): ScError {
  return new ScError("chat/empty-reply", "The model gave an empty reply, twice.", {
    hint: outOfRoom
      ? "It ran out of tokens first. Raise --num-ctx, or the model's num_predict."
      : "It may be calling a tool that was not offered. Rephrase and try again, or use a larger model.",
  });
}

export function stepLimit(steps: number): ScError {
  const message = `The step limit of ${steps} was reached, and the model was still calling tools.`;
  return new ScError("chat/step-limit", message, {
    hint: "Raise --max-steps, or ask for less at once.",
  });
}

export function promptTooLong(window: number, isModelLimit: boolean, hasCalls: boolean): ScError {
  const what = hasCalls ? "The question and the model's last calls are" : "The question is";
  const message = `${what} too long for a context of ${window} tokens, beside the tools and a reply.`;
  const remedy = isModelLimit ? "use a model with a longer context" : "raise --num-ctx";
  return new ScError("chat/prompt-too-long", message, {
    hint: `Shorten the question, or ${remedy}.`,
  });
}
