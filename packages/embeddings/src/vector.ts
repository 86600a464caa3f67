/** A direction, at one byte for each dimension. That is a quarter of the size, and ranks the same. */
export interface Vector {
  readonly values: Int8Array;
  readonly length: number;
}

export function quantize(numbers: ArrayLike<number>): Vector {
  const floats = Float32Array.from(numbers);
  const largest = floats.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return vectorOf(Int8Array.from(floats, (value) => Math.round((127 * value) / largest)));
}

export function cosine(a: Vector, b: Vector): number {
  return dot(a.values, b.values) / (a.length * b.length);
}

export function encode({ values }: Vector): string {
  return Buffer.from(values.buffer, values.byteOffset, values.length).toString("base64");
}

export function decode(text: string): Vector {
  const bytes = Buffer.from(text, "base64");
  return vectorOf(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
}

function vectorOf(values: Int8Array): Vector {
  return { values, length: Math.sqrt(dot(values, values)) };
}

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  // `| 0` keeps the sum an integer, which is much quicker.
  for (let at = 0; at < a.length; at++) sum = (sum + (a[at] as number) * (b[at] as number)) | 0;
  return sum;
}
