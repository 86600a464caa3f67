import type { ChatEvent } from "../events.js";
import { promptTooLong } from "../failures.js";
import { type Model, type ModelFacts, serverWindow } from "../ollama/model.js";
import { type Reply, streamReply } from "../ollama/stream-reply.js";
import { fitPrompt, type Material, type Prompt } from "./fit-prompt.js";
import { isComplete, watchShortening } from "./shortening.js";

/** Ollama's default on a machine without a large GPU. */
const ASSUMED_SIZE = 4096;
const REPLY_SHARE = 0.25;
const MAX_REPLY_TOKENS = 4096;
/** The minimum number of tokens reserved for the reply. */
const MIN_REPLY_TOKENS = 64;
/** How much smaller the next try is, after the server has refused a prompt. */
const SHRINK = 0.6;

/** A model's context. It learns its size from the server, and how fast the tokenizer fills it. */
export class ContextWindow {
  readonly facts: ModelFacts;
  readonly #model: Model;
  readonly #noticesFor = watchShortening();
  /** Set by the user or the Modelfile. To send any other size would make the server reload the model. */
  readonly #numCtx?: number;
  #knownSize?: number;
  #hasAskedServer = false;
  #isLoaded = false;
  /** The model's tokens for each that we estimate. */
  #scale = 1;

  constructor(model: Model, facts: ModelFacts, numCtx = facts.numCtx) {
    this.#model = model;
    this.facts = facts;
    this.#numCtx = numCtx && Math.min(numCtx, facts.maxContext ?? Infinity);
    this.#knownSize = this.#numCtx ?? (facts.isRemote ? facts.maxContext : undefined);
  }

  get size(): number {
    return this.#knownSize ?? Math.min(ASSUMED_SIZE, this.facts.maxContext ?? Infinity);
  }

  /** Gets a reply to as much of `material` as fits, shrinking the prompt until the server takes it. */
  async *reply(
    material: Material,
    signal: AbortSignal,
  ): AsyncGenerator<ChatEvent, Reply & { readonly prompt: Prompt }> {
    let prompt = this.#fit(material);
    const needsMore = !isComplete(prompt) || prompt.tokens > this.#room;
    if (needsMore && (await this.#learnSize(signal))) prompt = this.#fit(material);

    // If the size is only assumed, the server decides what is too long.
    while (!this.#knownSize || prompt.tokens * this.#scale <= this.size - MIN_REPLY_TOKENS) {
      const reply = yield* this.#send(prompt, signal);
      if (reply) return { ...reply, prompt };
      await this.#learnSize(signal);
      const smaller = fitPrompt(material, Math.min(prompt.tokens * SHRINK, this.#room));
      if (smaller.tokens >= prompt.tokens) break;
      prompt = smaller;
    }
    const hasCalls = material.turn.steps.length > 0;
    throw promptTooLong(this.size, this.size === this.facts.maxContext, hasCalls);
  }

  /** How many estimated tokens a prompt may have. */
  get #room(): number {
    return (this.size - Math.min(this.size * REPLY_SHARE, MAX_REPLY_TOKENS)) / this.#scale;
  }

  #fit(material: Material): Prompt {
    return fitPrompt(material, this.#room);
  }

  /** Asks the server for its window, once. Returns whether that gave a size. */
  async #learnSize(signal: AbortSignal): Promise<boolean> {
    if (this.#knownSize || this.#hasAskedServer) return false;
    this.#knownSize = await serverWindow(this.#model, { isLoaded: this.#isLoaded, signal });
    this.#hasAskedServer = true;
    return this.#knownSize !== undefined;
  }

  async *#send(prompt: Prompt, signal: AbortSignal): AsyncGenerator<ChatEvent, Reply | undefined> {
    const messages = prompt.messages.map(({ message }) => message);
    const tools = prompt.offers.map(({ tool }) => tool);
    const stream = streamReply(this.#model, { messages, tools, numCtx: this.#numCtx, signal });
    let next = await stream.next();
    // A prompt that the server refused needs no notice.
    if (next.value) yield* this.#noticesFor(prompt, this.size);
    for (; !next.done; next = await stream.next()) yield next.value;
    this.#isLoaded = true;
    if (next.value) this.#calibrate(next.value.promptTokens / prompt.tokens);
    return next.value;
  }

  /**
   * The scale is never below 1, since some releases leave cached tokens out of their count. It is
   * rounded, so that the cuts stay where they were and the server can reuse its cached prompt.
   */
  #calibrate(measured: number): void {
    this.#scale = Math.max(1, Math.ceil(measured * 10) / 10);
  }
}
