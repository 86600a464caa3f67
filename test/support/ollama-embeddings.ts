import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Each dimension of the mock's vectors stands for one subject. */
const SUBJECTS = [/tea|thirsty/i, /bicycle|commute/i, /poem|verse/i];

/** A loopback Ollama with the embedding model `tiny`. `embedded` collects the texts that it is sent. */
export async function mockOllama() {
  const mock = { host: "", embedded: [], digest: "one", answer: undefined, stop };
  const server = createServer(async (request, response) => {
    if (request.url === "/api/tags") {
      return response.end(
        JSON.stringify({ models: [{ name: "tiny:latest", digest: mock.digest }] }),
      );
    }
    const { input } = await json(request);
    if (mock.answer) return response.writeHead(mock.answer.status).end(mock.answer.body);
    mock.embedded.push(...input);
    const embeddings = input.map((text) => [...SUBJECTS.map((each) => +each.test(text)), 0.1]);
    response.end(JSON.stringify({ embeddings }));
  });
  function stop() {
    server.close().closeAllConnections();
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(stop);
  mock.host = `http://127.0.0.1:${server.address().port}`;
  return mock;
}
