export { downloadModel } from "./download-model.js";
export { type ModelChoice, openEmbeddings } from "./open-embeddings.js";
export type { Embeddings, UpdateOptions } from "./vector-index.js";
