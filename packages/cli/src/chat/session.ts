import { constants } from "node:os";
import { createInterface } from "node:readline";
import type { Chat } from "@sc/chat";
import { ScError } from "@sc/core/lite";
import type { Project } from "@sc/project";
import type { Context } from "../context.js";
import { interruptible } from "../interruptible.js";
import { formatDiagnostic } from "../output/diagnostics.js";
import { Keyboard } from "../output/keyboard.js";
import { type Confirmations, confirmationsFor } from "./confirmations.js";
import { showTurn } from "./show-turn.js";

const AFTER_CTRL_C = 128 + constants.signals.SIGINT;
const KEYS = "Ctrl-C stops a turn, /clear starts afresh, and Ctrl-D or /bye leaves.";

/** One run of `sc chat`: a single question, a conversation at a terminal, or one through a pipe. */
export class Session {
  readonly #context: Context;
  readonly #keyboard = Keyboard.open();
  readonly confirmations: Confirmations;
  #chat!: Chat;
  #turnSignal = AbortSignal.abort();

  constructor(context: Context, project: Project) {
    const keyboard = this.#keyboard;
    const ask = async (request: string, question: string) =>
      (await keyboard?.ask(request, question, this.#turnSignal)) ?? "";
    this.#context = context;
    this.confirmations = keyboard ? confirmationsFor(ask, project, context) : {};
  }

  /** With `--json`, the transcript is printed however it ends. */
  async run(startChat: () => Chat, prompt: string | undefined): Promise<void> {
    this.#chat = startChat();
    const { options, terminal } = this.#context;
    try {
      await this.#chat.check();
      if (prompt !== undefined) await this.#takeTurn(prompt);
      else if (this.#keyboard && process.stdin.isTTY)
        await this.#converse(this.#keyboard, startChat);
      else await this.#answerLines();
    } finally {
      if (options.json) terminal.printJson(this.#chat.transcript);
    }
  }

  async #converse(keyboard: Keyboard, startChat: () => Chat): Promise<void> {
    const context = this.#context;
    const { bold, dim } = context.terminal.noteColors;
    context.terminal.note(dim(KEYS));
    while (context.exitCode === 0) {
      const typed = await interruptible(context, (signal) =>
        keyboard.readQuestion(bold("> "), signal),
      );
      const question = typed?.trim();
      if (question === undefined || /^\/(bye|exit|quit)$/.test(question)) return;
      if (question === "/clear") this.#chat = startChat();
      else if (/^(\/help|\/\?|)$/.test(question)) context.terminal.note(dim(KEYS));
      else {
        await this.#takeTurn(question, process.stderr).catch((error) => {
          if (!ScError.is(error)) throw error;
          context.terminal.note(formatDiagnostic(error.diagnostic, context));
        });
      }
      if (context.exitCode === AFTER_CTRL_C) context.exitCode = 0;
    }
  }

  async #answerLines(): Promise<void> {
    await interruptible(this.#context, async (signal) => {
      const lines = createInterface({ input: process.stdin, crlfDelay: Infinity, signal });
      for await (const line of lines) {
        if (line.trim() && !signal.aborted) await this.#takeTurn(line.trim());
      }
    }).finally(() => process.stdin.destroy());
    if (this.#chat.transcript.length > 0 || this.#context.exitCode !== 0) return;
    throw new ScError("usage/empty-prompt", "There is no prompt, and no question came on stdin.", {
      hint: 'Give one: sc chat --model MODEL "your question"',
    });
  }

  /** `besideJson` gets the model's words when stdout is kept for the transcript. */
  #takeTurn(question: string, besideJson?: NodeJS.WriteStream): Promise<void> {
    const context = this.#context;
    const output = context.options.json ? besideJson : process.stdout;
    return interruptible(context, async (signal) => {
      this.#turnSignal = signal;
      try {
        await showTurn(this.#chat.ask(question, { signal }), output, context);
      } catch (error) {
        if (!signal.aborted) throw error;
        context.terminal.note("Stopped.");
      }
    });
  }
}
