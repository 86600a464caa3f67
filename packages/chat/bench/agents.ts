import { Chat, type ChatMessage, ollamaAddress } from "@sc/chat";
import { type Gateway, resultText } from "@sc/core/lite";
import { toOllamaTool } from "@sc/export-ollama";

const MAX_REPLIES = 6;

interface Setting {
  readonly gateway: Gateway;
  readonly model: string;
  readonly signal: AbortSignal;
  /** Gets a line for each call, result and notice. */
  readonly trace: string[];
}

/** Answers through `sc chat`'s loop. */
export async function viaChat(question: string, { gateway, model, signal, trace }: Setting) {
  const chat = new Chat({ gateway, model, maxSteps: MAX_REPLIES });
  for await (const event of chat.ask(question, { signal })) {
    if (event.type === "call") trace.push(`${event.name} ${JSON.stringify(event.args)}`);
    if (event.type === "result") trace.push(`-> ${resultText(event.result).slice(0, 200)}`);
    if (event.type === "notice") trace.push(event.diagnostic.code);
    if (event.type === "answer") return event.text;
  }
  return undefined;
}

/** Answers through a plain loop that offers every tool, and `ext_skill` for the pages. */
export async function viaFlatList(question: string, { gateway, model, signal, trace }: Setting) {
  const pageReader = gateway.definitions.filter(({ name }) => name === "ext_skill");
  const tools = [...pageReader, ...gateway.tools()].map((tool) => toOllamaTool(tool).value);
  const messages: ChatMessage[] = [{ role: "user", content: question }];
  const url = new URL("api/chat", ollamaAddress(undefined, process.env.OLLAMA_HOST));
  // Ollama lowers this to the most that the model can take.
  const options = { num_ctx: 65_536 };
  trace.push(`${tools.length} tools, ${JSON.stringify(tools).length} characters`);

  for (let replies = 0; replies < MAX_REPLIES; replies++) {
    const body = JSON.stringify({
      model,
      messages,
      tools,
      options,
      stream: false,
      truncate: false,
    });
    const response = await fetch(url, { method: "POST", body, signal });
    if (!response.ok) throw new Error(await response.text());
    const { message } = (await response.json()) as { message: ChatMessage };
    if (!message.tool_calls) return message.content;
    messages.push(message);
    for (const { function: call } of message.tool_calls) {
      const content = resultText(await gateway.invoke(call.name, call.arguments, { signal }));
      trace.push(`${call.name} ${JSON.stringify(call.arguments)}`, `-> ${content.slice(0, 200)}`);
      messages.push({ role: "tool", tool_name: call.name, content });
    }
  }
  return undefined;
}
