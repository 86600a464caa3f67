import { isObject, type JsonObject, ScError } from "@sc/core/lite";
import { noToolSupport } from "../failures.js";
import { explain } from "./explain.js";
import { isCloud, Refusal, requestObject, type Server } from "./transport.js";

/** Without these, Ollama drops the start of a prompt: at once, or when the reply fills the window. */
export const NEVER_CUT = { truncate: false, shift: false };

/** A model on a server. */
export interface Model extends Server {
  readonly name: string;
}

/** What the server says of a model. */
export interface ModelFacts {
  /** The context that it was trained for. Ollama silently lowers a larger `num_ctx` to this. */
  readonly maxContext?: number;
  /** Its Modelfile's `num_ctx`. */
  readonly numCtx?: number;
  /** Its Modelfile's `SYSTEM`, which a system message of ours would replace. */
  readonly system?: string;
  readonly hasVision: boolean;
  /** Whether it runs in Ollama's cloud, where it has its whole context. */
  readonly isRemote: boolean;
}

/** Checks that the model is there and can call tools. */
export async function inspectModel(model: Model, signal?: AbortSignal): Promise<ModelFacts> {
  let shown: JsonObject = {};
  try {
    shown = await requestObject(model, { endpoint: "show", body: { model: model.name }, signal });
  } catch (error) {
    // A proxy may forward only chat requests, and those report the same failures.
    const isAboutModel = error instanceof Refusal && error.message.includes(model.name);
    if (isAboutModel || !isUnanswered(error)) throw explain(error, model.name, signal);
  }
  const capabilities = Array.isArray(shown.capabilities) ? shown.capabilities : ["tools"];
  if (!capabilities.includes("tools")) throw noToolSupport(model.name);
  const info = isObject(shown.model_info) ? shown.model_info : {};
  return {
    maxContext: Number(info[`${info["general.architecture"]}.context_length`]) || undefined,
    numCtx: Number(/^num_ctx +(\d+)/m.exec(String(shown.parameters))?.[1]) || undefined,
    system: typeof shown.system === "string" ? shown.system : undefined,
    hasVision: capabilities.includes("vision"),
    isRemote: Boolean(shown.remote_host) || /[:-]cloud$/.test(model.name) || isCloud(model),
  };
}

/**
 * The context that the server gives the model when a request names none, if the server tells.
 * It lists only loaded models, and another client may have loaded this one with a context of its own.
 */
export async function serverWindow(
  model: Model,
  { isLoaded, signal }: { isLoaded: boolean; signal: AbortSignal },
): Promise<number | undefined> {
  const unlessUnanswered = (error: unknown): JsonObject => {
    if (isUnanswered(error)) return {};
    throw explain(error, model.name, signal);
  };
  if (!isLoaded) {
    // A request with no prompt only loads the model.
    const body = { model: model.name, stream: false, ...NEVER_CUT };
    await requestObject(model, { endpoint: "generate", body, signal }).catch(unlessUnanswered);
  }
  const { models } = await requestObject(model, { endpoint: "ps", signal }).catch(unlessUnanswered);
  const loaded = (Array.isArray(models) ? models : [])
    .filter(isObject)
    .find(({ name }) => shortest(String(name)) === shortest(model.name));
  return Number(loaded?.context_length) || undefined;
}

/** A model's name without the parts that Ollama fills in. */
function shortest(name: string): string {
  return name.toLowerCase().replace(/^(?:registry\.ollama\.ai\/)?library\/|:latest$/g, "");
}

function isUnanswered(error: unknown): boolean {
  return error instanceof Refusal || (ScError.is(error) && error.code === "chat/not-ollama");
}
