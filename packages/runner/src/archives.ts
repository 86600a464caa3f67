// Downloading and unpacking what someone else made, within limits.
export { type DownloadOptions, download } from "./archives/download.js";
export type { UnpackOptions } from "./archives/entry-writer.js";
export { unpack } from "./archives/unpack.js";
