import { isObject, type JsonObject, messageOf, ScError } from "@sc/core/lite";
import type { Model } from "./model.js";

const LISTING_MS = 3000;
/** Ollama loads a model at its first use. */
const EMBEDDING_MS = 60_000;

/** One of an Ollama server's embedding models. */
export async function ollamaModel(name: string, host: string): Promise<Model> {
  if (!URL.canParse(host)) {
    throw new ScError("usage/invalid-option", "The Ollama server's address is not a URL.");
  }
  const { models } = await ask(host, "tags", LISTING_MS);
  const names = [name, `${name}:latest`].map((each) => each.toLowerCase());
  const listed = (Array.isArray(models) ? models : [])
    .filter(isObject)
    .find((model) => names.includes(String(model.name).toLowerCase()));
  if (!listed) {
    const hint = `Get it with: ollama pull ${name}`;
    throw new ScError("embeddings/missing-model", `Ollama has no model "${name}".`, { hint });
  }
  return {
    id: `${listed.name}@${listed.digest}`,
    async embed(input) {
      const { embeddings } = await ask(host, "embed", EMBEDDING_MS, { model: name, input });
      if (Array.isArray(embeddings) && embeddings.length === input.length) {
        if (embeddings.every(isVector)) return embeddings;
      }
      throw new ScError("embeddings/bad-model", `Ollama's "${name}" gave no vectors.`);
    },
  };
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
}

async function ask(
  host: string,
  route: string,
  timeoutMs: number,
  body?: object,
): Promise<JsonObject> {
  // fetch refuses an address with a password, and no message may show one.
  const { origin, pathname, username, password } = new URL(host);
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  try {
    const response = await fetch(`${origin}${pathname.replace(/\/$/, "")}/api/${route}`, {
      headers: username || password ? { authorization: `Basic ${login}` } : {},
      signal: AbortSignal.timeout(timeoutMs),
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (response.ok && isObject(answer)) return answer;
    const reason = isObject(answer) && typeof answer.error === "string" ? answer.error : undefined;
    throw new Error(reason ?? `it answered ${response.status}, and not as Ollama does.`);
  } catch (cause) {
    // fetch says only "fetch failed", and gives the reason as the cause.
    const reason = messageOf((cause as Error).cause ?? cause);
    throw new ScError("embeddings/ollama-failed", `Ollama at ${origin} failed: ${reason}`, {
      cause,
    });
  }
}
