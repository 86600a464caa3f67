import { stringifyExactJson } from "@sc/core/exact-json";
import { type CallResult, capOutput, isObject, type JsonObject } from "@sc/core/lite";
import { isToldIn, withoutRepeatedData } from "./structured-data.js";

/** Images and sounds are useless once cut, so they have a limit of their own. */
const MAX_BINARY_BYTES = 4 * 1024 * 1024;

/** A server's result as sc's own, within the limits. */
export function readResult(result: JsonObject, maxBytes: number): CallResult {
  const blocks = Array.isArray(result.content) ? result.content.filter(isObject) : [];
  const given = result.structuredContent ?? undefined;
  const structured = withoutRepeatedData(given, blocks);
  const json = stringifyExactJson(structured);
  const isTold = !json || (blocks.length > 0 && isToldIn(given, blocks));
  const afterText = blocks.findLastIndex(isText) + 1 || blocks.length;
  if (!isTold) blocks.splice(afterText, 0, { type: "text", text: json });

  const text = capOutput(blocks.map(describeBlock).join("\n"), maxBytes);
  const content = blocks.every(isText) ? undefined : capBlocks(blocks, maxBytes);
  const fits = Buffer.byteLength(json) <= maxBytes;
  return {
    ok: result.isError !== true,
    output: text.output,
    ...((text.truncated || content?.truncated || !fits) && { truncated: true }),
    ...(result.isError === true && {
      error: { code: "mcp/tool-error", message: "The tool reported a failure." },
    }),
    ...(content && { content: content.blocks }),
    ...(json && fits && { structuredContent: structured }),
  };
}

function isText(block: JsonObject): boolean {
  return block.type === "text" && typeof block.text === "string";
}

/** A block's text, or else a line that says what it is. */
export function describeBlock(block: JsonObject): string {
  const body = isObject(block.resource) ? block.resource : block;
  if (typeof body.text === "string") return body.text;
  const data = body.data ?? body.blob;
  const size = typeof data === "string" && `${Buffer.byteLength(data, "base64")} bytes`;
  const facts = [body.name, body.uri, body.mimeType, size, body.description].filter(
    (fact) => typeof fact === "string",
  );
  return facts.length > 0 ? `[${block.type}: ${facts.join(", ")}]` : JSON.stringify(block);
}

function capBlocks(all: readonly JsonObject[], maxBytes: number) {
  const blocks: JsonObject[] = [];
  let [textRoom, binaryRoom, truncated] = [maxBytes, MAX_BINARY_BYTES, false];
  for (const block of all) {
    const body = isObject(block.resource) ? block.resource : block;
    const isBinary = typeof (body.data ?? body.blob) === "string";
    const size = Buffer.byteLength(
      typeof body.text === "string" ? body.text : JSON.stringify(body),
    );
    if (size <= (isBinary ? binaryRoom : textRoom)) {
      blocks.push(block);
      if (isBinary) binaryRoom -= size;
      else textRoom -= size;
    } else {
      const { output } = capOutput(describeBlock(block), textRoom);
      if (output) blocks.push({ type: "text", text: output });
      textRoom -= Buffer.byteLength(output);
      truncated = true;
    }
  }
  return { blocks, truncated };
}
