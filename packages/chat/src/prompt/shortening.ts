import { count } from "@sc/core/lite";
import type { ChatEvent } from "../events.js";
import { shortened } from "../notices.js";
import type { Entry } from "../turn.js";
import type { Prompt } from "./fit-prompt.js";

/** Whether a prompt holds all that it would hold with more room. */
export function isComplete({ messages, leftOut, crowdedOut }: Prompt): boolean {
  const isWhole = messages.every(({ entry, message }) => message === entry.message);
  return isWhole && leftOut === 0 && crowdedOut.length === 0;
}

/** Returns a function that reports what a prompt shortens. It reports each loss only once. */
export function watchShortening(): (prompt: Prompt, window: number) => ChatEvent[] {
  const reported = new Set<Entry | string>();
  const isNew = (subject: Entry | string) => !reported.has(subject) && reported.add(subject);
  let mostLeftOut = 0;

  return ({ messages, leftOut, crowdedOut }, window) => {
    const changes: string[] = [];
    let earlier = 0;
    for (const [index, { entry, message, shown }] of messages.entries()) {
      if (message === entry.message || !isNew(entry)) continue;
      const { content, tool_name, images = [] } = entry.message;
      const isNewest = messages.slice(index).every(({ message }) => message.role === "tool");
      if (!isNewest) {
        earlier++;
        continue;
      }
      const lostImages = images.length - (message.images?.length ?? 0);
      if (lostImages > 0) changes.push(`left out ${count(lostImages, "image")} of ${tool_name}`);
      if (shown === content.length) continue;
      const kept = `${shown} of its ${content.length} characters`;
      changes.push(`shortened the result of ${tool_name} to ${kept} (the model can read on)`);
    }
    if (earlier > 0) changes.push(`shortened ${count(earlier, "earlier message")}`);
    if (leftOut > mostLeftOut) changes.push(`left out ${count(leftOut, "earlier message")}`);
    mostLeftOut = Math.max(mostLeftOut, leftOut);
    // A tool that is not offered can still be called through the gateway.
    const isLoss = changes.length > 0;
    const tools = crowdedOut.filter(isNew);
    if (tools.length > 0) changes.push(`offered ${tools.join(", ")} through ext_call only`);
    return changes.length > 0 ? [shortened(window, changes, isLoss)] : [];
  };
}
