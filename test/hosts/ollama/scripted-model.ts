import { stringifyExactJson } from "../../../packages/core/dist/exact-json.js";
import { encodeGguf, type Tensor } from "./gguf.js";

/** All that a scripted model ever says. */
export interface Script {
  /** Its reply to a question. */
  readonly call: { readonly name: string; readonly arguments: object };
  /** Its reply to a tool's result. */
  readonly answer: string;
}

const WIDTH = 32;
const ASK = "<|ask|>";
const AFTER = "<|after|>";
const END = "</s>";
const [NORMAL, UNKNOWN, CONTROL, USER_DEFINED, BYTE] = [1, 2, 3, 4, 6];

/** Shows the tools and every message, and ends with the marker that picks the reply. */
export const TEMPLATE = [
  "<tools>{{ json .Tools }}</tools>\n",
  "{{ $last := `` }}{{ range .Messages }}{{ $last = .Role }}{{ .Role }}: {{ .Content }}",
  "{{ if .ToolCalls }}<tool_call>{{ range .ToolCalls }}",
  '{"name":"{{ .Function.Name }}","arguments":{{ json .Function.Arguments }}}',
  "{{ end }}</tool_call>{{ end }}\n{{ end }}",
  `{{ if eq $last "tool" }}${AFTER}{{ else }}${ASK}{{ end }}`,
].join("");

/**
 * A llama whose one block is all zeros, so that the last token alone picks the next. Each reply is
 * one token of the vocabulary. Any other text costs a token a byte.
 */
export function scriptedModel({ call, answer }: Script): Buffer {
  const callText = `<tool_call>${stringifyExactJson(call)}</tool_call>`;
  const vocabulary = new Map([
    ["<unk>", UNKNOWN],
    ["<s>", CONTROL],
    [END, CONTROL],
    ...Array.from({ length: 256 }, (_, byte) => [byteToken(byte), BYTE] as const),
    ["\u2581", NORMAL],
    [ASK, CONTROL],
    [AFTER, CONTROL],
    [callText, USER_DEFINED],
    [answer, USER_DEFINED],
  ]);
  const tokens = [...vocabulary.keys()];
  const axisOf = (token: string) => [ASK, AFTER].indexOf(token) + 1;
  const nextByAxis = [END, callText, answer];

  const byToken = (weight: (token: string, axis: number) => number): Tensor => ({
    shape: [WIDTH, tokens.length],
    values: tokens.flatMap((token) =>
      Array.from({ length: WIDTH }, (_, axis) => weight(token, axis)),
    ),
  });
  const ones = { shape: [WIDTH], values: Array(WIDTH).fill(1) };
  const zeros = { shape: [WIDTH, WIDTH], values: Array(WIDTH * WIDTH).fill(0) };
  const block = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];

  return encodeGguf(
    {
      "general.architecture": ["string", "llama"],
      "general.file_type": ["u32", 0],
      "llama.context_length": ["u32", 32768],
      "llama.embedding_length": ["u32", WIDTH],
      "llama.block_count": ["u32", 1],
      "llama.feed_forward_length": ["u32", WIDTH],
      "llama.attention.head_count": ["u32", 1],
      "llama.attention.head_count_kv": ["u32", 1],
      "llama.attention.layer_norm_rms_epsilon": ["f32", 1e-5],
      "llama.rope.dimension_count": ["u32", WIDTH],
      "llama.vocab_size": ["u32", tokens.length],
      "tokenizer.ggml.model": ["string", "llama"],
      "tokenizer.ggml.tokens": ["string", tokens],
      "tokenizer.ggml.scores": ["f32", tokens.map(() => 0)],
      "tokenizer.ggml.token_type": ["i32", [...vocabulary.values()]],
      "tokenizer.ggml.unknown_token_id": ["u32", 0],
      "tokenizer.ggml.bos_token_id": ["u32", 1],
      "tokenizer.ggml.eos_token_id": ["u32", 2],
      "tokenizer.ggml.add_bos_token": ["bool", true],
    },
    {
      "token_embd.weight": byToken((token, axis) => (axis === axisOf(token) ? 1 : 0)),
      "output.weight": byToken((token, axis) => (token === nextByAxis[axis] ? 10 : 0)),
      "output_norm.weight": ones,
      "blk.0.attn_norm.weight": ones,
      "blk.0.ffn_norm.weight": ones,
      ...Object.fromEntries(block.map((name) => [`blk.0.${name}.weight`, zeros])),
    },
  );
}

function byteToken(byte: number): string {
  return `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`;
}
