// The chat's own words to the model. Each costs tokens in a small window, so they are few.
import { count } from "@sc/core/lite";
import type { Source } from "./turn.js";

export const INSTRUCTIONS = [
  "Use the tools to do what the user asks. If one fits, call it.",
  "If none does, find a plugin with ext_search, read it with ext_skill, then use ext_call.",
  "After an error, correct the call. Never make up a result.",
  "When you have what you need, answer in plain text, in the user's language.",
].join(" ");

/** The gateway's own descriptions are for a model that has no typed tools beside it. */
export const GATEWAY_DESCRIPTIONS: Readonly<Record<string, string>> = {
  ext_search: "Find more tools. Call it when no other tool here fits, before you refuse a request.",
  ext_call:
    "Run a tool that ext_search or ext_skill showed and that is not offered here, or that needs stdin or background.",
};

/** Without it, small models borrow arguments from other tools, or send a call that Ollama drops. */
export const NO_ARGUMENTS = "It has no parameters: call it with the arguments {}.";

export const WITH_SHELL = "Run the commands that a skill's page gives with ext_shell.";
export const MESSAGES_LEFT_OUT = "Some earlier messages are left out.";
export const OFFSET = "Only to read on in a shortened text: the offset that it gave.";
export const SHELL = "Run a shell command, such as one from a skill's page. The user confirms it.";

const LONGEST_PLUGIN_LIST = 300;

/** Tells the model that there is more than it is offered: by name, where the names are few. */
export function pluginsAtHand(plugins: readonly string[]): string {
  const names = plugins.join(", ");
  if (names.length <= LONGEST_PLUGIN_LIST) return `Plugins: ${names || "none"}.`;
  return `There are ${plugins.length} plugins.`;
}

/** What ends a message that was cut after `shown` characters. */
export function cutNote(shown: number, length: number, source?: Source): string {
  if (!source) return "\n[Shortened.]";
  const next = JSON.stringify({ ...source, offset: (source.offset ?? 0) + shown });
  return `\n[Shortened: ${length - shown} more characters. To read on, call ext_skill with ${next}]`;
}

export function imagesLeftOut(images: number): string {
  return `\n[${count(images, "image")} not shown to you. Don't guess what is in it.]`;
}

export function fromPage(notes: string): string {
  return `(From the skill's page: ${notes})`;
}

export function howToFollow(id: string): string {
  const args = JSON.stringify({ plugin: "jobs", tool: "output", args: { id } });
  return `To see its output, call ext_call with ${args}. The tool "stop" ends it.`;
}

export const AFTER_MALFORMED_CALL =
  "Your tool call could not be parsed. Make it again, with valid JSON as its arguments.";

export const REPEATED_CALL =
  "You already made this same call twice, so it was not run again. Answer the user with the result above, or do something else.";

/** Ollama 0.24.0 swallows a call to a tool that was not offered, so that is the likely cause. */
export function afterEmptyReply(offered: readonly string[]): string {
  const orCall = offered.length > 0 ? `, or call one of: ${offered.join(", ")}` : "";
  return `Your reply was empty. Answer in plain text${orCall}.`;
}
