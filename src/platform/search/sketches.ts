import { dot } from './vectors.ts';

/**
 * Vectors of length 1 at one bit for each dimension, after RaBitQ (Gao and Long, 2024), from which cosines are
 * estimated in a tenth of the time that it takes to work them out. Each is known by a small number, its slot.
 */
export class Sketches {
  readonly dimensions: number;
  /** Many models put all texts close together, so only the way from their middle tells them apart. */
  private readonly centre: Float32Array;
  /** How far from it each dimension strays. Many models have a few that stray much further than the rest. */
  private readonly spread: Float32Array;
  private readonly bytesEach: number;
  /** On which side of the centre each vector lies. In one block, as fetching scattered ones took most of the time. */
  private signs = new Uint8Array();
  /** What a sign of each vector is worth, and its product with the centre. */
  private readonly scales: number[] = [];
  private readonly offsets: number[] = [];

  /** The sample shows where the model's vectors lie. */
  constructor(sample: Float32Array[]) {
    this.dimensions = sample[0]?.length ?? 0;
    this.bytesEach = 2 * Math.ceil(this.dimensions / 16);
    const meanOf = (measure: (value: number, i: number) => number) =>
      new Float32Array(this.dimensions).map(
        (_, i) => sample.reduce((sum, vector) => sum + measure(vector[i] ?? 0, i), 0) / sample.length,
      );
    this.centre = meanOf((value) => value);
    this.spread = meanOf((value, i) => Math.abs(value - (this.centre[i] as number)));
  }

  set(slot: number, vector: Float32Array | undefined): void {
    this.scales[slot] = Number.NaN;
    if (vector?.length !== this.dimensions) return;
    const signs = new Uint8Array(this.bytesEach);
    let [squares, sizes] = [0, 0];
    for (let i = 0; i < vector.length; i++) {
      const away = (vector[i] as number) - (this.centre[i] as number);
      signs[i >> 3] = (signs[i >> 3] as number) | (Number(away > 0) << (i & 7));
      squares += away * away;
      sizes += Math.abs(away) * (this.spread[i] as number);
    }
    const start = slot * this.bytesEach;
    if (start >= this.signs.length) this.signs = grown(this.signs, 2 * start + this.bytesEach);
    this.signs.set(signs, start);
    this.scales[slot] = squares / (sizes || 1);
    this.offsets[slot] = dot(vector, this.centre);
  }

  has(slot: number): boolean {
    return Number.isFinite(this.scales[slot]);
  }

  /** The estimated cosine of each of these slots with this vector, less an amount that is the same for all. */
  estimates(slots: number[], vector: Float32Array): Float32Array {
    const worth = this.worthOfBytes(vector);
    const estimates = new Float32Array(slots.length);
    slots.forEach((slot, i) => {
      const product = sumOf(this.signs, slot * this.bytesEach, worth);
      estimates[i] = (this.offsets[slot] as number) + (this.scales[slot] as number) * product;
    });
    return estimates;
  }

  /** For each of a sketch's bytes and each of its 256 values, what those eight signs add to the product. */
  private worthOfBytes(vector: Float32Array): Float32Array {
    const worth = new Float32Array(256 * this.bytesEach);
    for (let i = 0; i < this.dimensions; i++) {
      const away = ((vector[i] as number) - (this.centre[i] as number)) * (this.spread[i] as number);
      const [start, bit] = [256 * (i >> 3), 1 << (i & 7)];
      for (let at = start; at < start + bit; at++) {
        worth[at + bit] = (worth[at] as number) + away;
        worth[at] = (worth[at] as number) - away;
      }
    }
    return worth;
  }
}

function grown(bytes: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(length);
  larger.set(bytes);
  return larger;
}

/** Two bytes at a step, which spares half of the loop's checks. */
function sumOf(signs: Uint8Array, start: number, worth: Float32Array): number {
  let sum = 0;
  for (let row = 0, at = start; row < worth.length; row += 512, at += 2) {
    sum += (worth[row + (signs[at] as number)] as number) + (worth[row + 256 + (signs[at + 1] as number)] as number);
  }
  return sum;
}
