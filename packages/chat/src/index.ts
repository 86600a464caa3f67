export { Chat } from "./chat.js";
export type { ChatEvent, ChatMessage, ChatToolCall } from "./events.js";
export { ollamaAddress } from "./ollama/address.js";
export type { ChatOptions } from "./options.js";
export type { ShellOptions } from "./tools/shell-tool.js";
