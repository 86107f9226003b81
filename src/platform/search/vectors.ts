/** A copy of length 1, so that a dot product is a cosine. */
export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Four products at a step, which spares most of the loop's checks. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  let i = 0;
  for (; i + 4 <= a.length; i += 4) {
    const first = (a[i] as number) * (b[i] as number) + (a[i + 1] as number) * (b[i + 1] as number);
    const second = (a[i + 2] as number) * (b[i + 2] as number) + (a[i + 3] as number) * (b[i + 3] as number);
    sum += first + second;
  }
  for (; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

export const toBytes = (vector: Float32Array): Uint8Array => new Uint8Array(vector.slice().buffer);

/** Copied, as a driver's bytes need not start on a float's boundary. */
export const fromBytes = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);
