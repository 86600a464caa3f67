import { once } from "node:events";
import { openSync } from "node:fs";
import { createInterface, type Interface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { ReadStream } from "node:tty";

/** Keys that come closer together than this were pasted, or typed ahead. */
const BURST_MS = 50;

/** The person's terminal. It is read only while a question is open, so Ctrl-C is otherwise a signal. */
export class Keyboard {
  readonly #input: ReadStream;
  #history: string[] = [];

  /** Nothing where no person is there to answer. */
  static open(): Keyboard | undefined {
    // A command that can't be seen can't be agreed to.
    if (!process.stderr.isTTY) return undefined;
    if (process.stdin.isTTY) return new Keyboard(process.stdin);
    try {
      const device = process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty";
      return new Keyboard(new ReadStream(openSync(device, "r+")));
    } catch {
      return undefined;
    }
  }

  private constructor(input: ReadStream) {
    this.#input = input;
  }

  /** What is typed or pasted up to Enter; empty after Ctrl-C; nothing after Ctrl-D. */
  readQuestion(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    return this.#use(signal, async (reader, closed) => {
      const lines: string[] = [];
      let isCancelled = false;
      reader.on("history", (history) => {
        this.#history = history;
      });
      reader.on("line", (line) => lines.push(line) && reader.setPrompt(""));
      reader.on("SIGINT", () => {
        isCancelled = true;
        reader.close();
      });
      reader.setPrompt(prompt);
      reader.prompt();
      try {
        do {
          await once(reader, "line", { signal: closed });
          await setTimeout(BURST_MS);
        } while (reader.line !== "");
        return lines.join("\n");
      } catch {
        process.stderr.write("\n");
        return isCancelled ? "" : undefined;
      }
    });
  }

  /** True for a yes that was typed after `request` appeared, and for nothing else. */
  async confirm(request: string, question: string, signal: AbortSignal): Promise<boolean> {
    return isYes(await this.ask(request, question, signal));
  }

  /** The line that was typed after `request` appeared. Empty after Ctrl-C or Ctrl-D. */
  ask(request: string, question: string, signal: AbortSignal): Promise<string> {
    return this.#use(signal, async (reader, closed) => {
      reader.on("SIGINT", () => {
        process.emit("SIGINT", "SIGINT");
        reader.close();
      });
      try {
        await setTimeout(BURST_MS, undefined, { signal: closed });
        reader.write(null, { ctrl: true, name: "u" });
        if (request) process.stderr.write(`${request}\n`);
        reader.setPrompt(question);
        reader.prompt();
        const [answer] = await once(reader, "line", { signal: closed });
        return answer.trim();
      } catch {
        process.stderr.write("\n");
        return "";
      }
    });
  }

  async #use<Result>(
    signal: AbortSignal,
    work: (reader: Interface, closed: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const history = [...this.#history];
    const options = { input: this.#input, output: process.stderr, prompt: "", history, signal };
    this.#input.ref();
    const reader = createInterface(options);
    const closed = new AbortController();
    reader.on("close", () => closed.abort());
    try {
      return await work(reader, closed.signal);
    } finally {
      reader.close();
      // A paused terminal that is not stdin would keep the process alive.
      this.#input.unref();
    }
  }
}

export function isYes(answer: string): boolean {
  return /^y(es)?$/i.test(answer);
}
