// onnxruntime-web is 145 MB, and one of its dependencies has an install script. Users need neither:
// tsup bundles its small loader, and this puts its one WebAssembly file beside that.
import { copyFileSync } from "node:fs";

const FILE = "ort-wasm-simd-threaded.wasm";
copyFileSync(new URL(import.meta.resolve(`onnxruntime-web/${FILE}`)), `dist/${FILE}`);
