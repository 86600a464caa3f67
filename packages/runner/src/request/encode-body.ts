import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { encodePair } from "./fields.js";
import type { Body, Field } from "./request-plan.js";

/** A body's bytes, and the `Content-Type` that only its encoding can tell. */
export async function encodeBody(body: Body): Promise<{ bytes: Buffer; type?: string }> {
  if (typeof body === "string" || "file" in body) return { bytes: await bytesOf(body) };
  const fields = await Promise.all(
    body.fields.map(async (field) => ({ ...field, bytes: await bytesOf(field.value) })),
  );
  if (body.encoding === "form") {
    const pairs = fields.map(({ name, bytes }) => encodePair({ name, value: bytes.toString() }));
    return { bytes: Buffer.from(pairs.join("&")) };
  }
  // `FormData` can't give a text field a type, as `-F 'meta={};type=application/json'` does.
  const boundary = randomUUID();
  const parts = fields.flatMap((field) => [
    Buffer.from(`--${boundary}\r\n${partHeaders(field)}\r\n`),
    field.bytes,
    Buffer.from("\r\n"),
  ]);
  return {
    bytes: Buffer.concat([...parts, Buffer.from(`--${boundary}--\r\n`)]),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

async function bytesOf(value: Field["value"]): Promise<Buffer> {
  return typeof value === "string" ? Buffer.from(value) : readFile(value.file);
}

function partHeaders({ name, fileName, type }: Field): string {
  const quote = (text: string) => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
  const file = fileName === undefined ? "" : `; filename=${quote(fileName)}`;
  const disposition = `Content-Disposition: form-data; name=${quote(name)}${file}\r\n`;
  return type ? `${disposition}Content-Type: ${type}\r\n` : disposition;
}
