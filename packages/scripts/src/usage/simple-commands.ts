import { shellTokens, type Token } from "@sc/core/scripts";

/** A program and its arguments, less any redirects. */
export interface SimpleCommand {
  /** The text that the words' places refer to. */
  readonly source: string;
  readonly words: Token[];
  readsInput: boolean;
}

/** `POT=$(kettle boil)`, and the `command:"kettle boil"` of OpenClaw's exec tool. */
const INNER = /^(?:\w+=\$\((.*)\)|command:(.+))$/s;

/** The commands between a line's operators, and those that it holds in a word. */
export function simpleCommands(source: string, tokens: readonly Token[]): SimpleCommand[] {
  const inner = tokens.flatMap(({ text }) => {
    const [, substituted, command = substituted] = INNER.exec(text) ?? [];
    return command ? splitAtOperators(command, shellTokens(command, true)) : [];
  });
  return [...splitAtOperators(source, tokens), ...inner];
}

function splitAtOperators(source: string, tokens: readonly Token[]): SimpleCommand[] {
  if (tokens.at(-1)?.kind === "open") return [];
  let current: SimpleCommand = { source, words: [], readsInput: false };
  const commands = [current];
  let isRedirected = false;
  for (const token of tokens) {
    if (token.kind === "word" && !isRedirected) current.words.push(token);
    if (token.kind !== "operator") continue;
    isRedirected = /[<>]/.test(token.text);
    if (isRedirected) {
      const last = current.words.at(-1);
      if (last?.end === token.start && /^\d$/.test(last.text)) current.words.pop();
      current.readsInput ||= token.text.startsWith("<");
    } else {
      current = { source, words: [], readsInput: token.text === "|" };
      commands.push(current);
    }
  }
  return commands;
}
