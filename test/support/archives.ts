import { once } from "node:events";
import { createServer } from "node:http";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { onTestFinished } from "vitest";

// An entry is a file's content, or `{link}`, `{hardLink}` or `{content, size, flags}`, where `size`
// is what the archive states. Text that starts with `#!` gets a run bit.
const entryOf = (value) => {
  const fields = typeof value === "string" || Buffer.isBuffer(value) ? { content: value } : value;
  const bytes = Buffer.from(fields.content ?? "");
  const mode = bytes.subarray(0, 2).toString() === "#!" ? 0o755 : 0o644;
  return { size: bytes.length, ...fields, bytes, mode };
};

const numbers = (widths: string, ...values: number[]) =>
  Buffer.concat(
    values.map((value, index) => {
      const bytes = Buffer.alloc(Number(widths[index]));
      bytes.writeUIntLE(value, 0, bytes.length);
      return bytes;
    }),
  );

/** A zip file of these entries, with their names as given. */
export function zipOf(entries): Buffer {
  const [bodies, records] = [[], []];
  let offset = 0;
  for (const [path, value] of Object.entries(entries)) {
    const { bytes, size, mode, link, flags = 0 } = entryOf(value);
    const content = link ? Buffer.from(link) : bytes;
    const [name, packed] = [Buffer.from(path), deflateRawSync(content)];
    const sizes = [crc32(content), packed.length, link ? content.length : size, name.length, 0];
    const shared = numbers("2222244422", 20, flags, 8, 0, 33, ...sizes);
    const attributes = ((link ? 0o120000 : 0o100000) + mode) * 2 ** 16;
    const place = numbers("22244", 0, 0, 0, attributes, offset);
    records.push(numbers("42", 0x02014b50, 0x0314), shared, place, name);
    bodies.push(numbers("4", 0x04034b50), shared, name, packed);
    offset += 30 + name.length + packed.length;
  }
  const [table, count] = [Buffer.concat(records), Object.keys(entries).length];
  const end = numbers("42222442", 0x06054b50, 0, 0, count, count, table.length, offset, 0);
  return Buffer.concat([...bodies, table, end]);
}

/** A plain tar file of these entries. */
export function tarOf(entries): Buffer {
  const blocks = Object.entries(entries).flatMap(([path, value]) => {
    const { bytes, size, mode, link, hardLink } = entryOf(value);
    const header = Buffer.alloc(512);
    header.write(path, 0);
    header.write(mode.toString(8).padStart(7, "0"), 100);
    header.write(size.toString(8).padStart(11, "0"), 124);
    header.write(`        ${link ? 2 : hardLink ? 1 : 0}${link ?? hardLink ?? ""}`, 148);
    header.write("ustar\x0000", 257);
    const checksum = header.reduce((sum, byte) => sum + byte, 0);
    header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tgzOf = (entries) => gzipSync(tarOf(entries));

/**
 * Serves `files` by path on the loopback address until the test ends. A value may be a function of
 * the request and response. `requests` lists the paths that were asked for.
 */
export async function serveFiles(files) {
  const requests = [];
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    requests.push(path);
    const file = files[path];
    if (typeof file === "function") return file(request, response);
    const type = path.endsWith("/") ? "text/html" : "application/octet-stream";
    response.writeHead(file === undefined ? 404 : 200, { "content-type": type }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, files, requests, server };
}
