/** A copy of length 1, so that a dot product is a cosine. */
export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

export const toBytes = (vector: Float32Array): Uint8Array => new Uint8Array(vector.slice().buffer);

/** Copied, as a driver's bytes need not start on a float's boundary. */
export const fromBytes = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);
