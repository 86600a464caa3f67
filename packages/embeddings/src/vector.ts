/** A direction, at one byte for each dimension. */
export interface Vector {
  /** Four dimensions in each. */
  readonly values: Int32Array;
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
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString("base64");
}

export function decode(text: string): Vector {
  return vectorOf(Buffer.from(text, "base64"));
}

function vectorOf(bytes: ArrayLike<number>): Vector {
  const values = new Int32Array(Math.ceil(bytes.length / 4));
  new Int8Array(values.buffer).set(bytes);
  return { values, length: Math.sqrt(dot(values, values)) };
}

/** Reads four dimensions at a time, which takes about half as long. */
function dot(a: Int32Array, b: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) {
    const x = a[at] as number;
    const y = b[at] as number;
    const high = Math.imul(x >> 24, y >> 24) + Math.imul((x << 8) >> 24, (y << 8) >> 24);
    const low =
      Math.imul((x << 16) >> 24, (y << 16) >> 24) + Math.imul((x << 24) >> 24, (y << 24) >> 24);
    sum = (sum + high + low) | 0;
  }
  return sum;
}
