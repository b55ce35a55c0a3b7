/** The first k coordinates of a term or text. */
export type Vector = Float64Array;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const left = asFloats(a);
  const right = asFloats(b);
  let sum = 0;
  for (let x = 0; x < left.length; x++) sum += left[x] * right[x];
  return sum;
}

export function norm(vector: ArrayLike<number>): number {
  return Math.sqrt(dot(vector, vector));
}

/**
 * Computes the cosine of two vectors (Hu et al., Eq. 4).
 * @param a A vector no longer than `b`. Missing coordinates count as 0.
 * @returns A value from −1 to 1, or `undefined` if either vector is missing or zero.
 */
export function cosine(
  a: ArrayLike<number> | undefined,
  b: ArrayLike<number> | undefined,
): number | undefined {
  if (!a || !b) return undefined;
  const left = asFloats(a);
  const right = asFloats(b);
  // One fused loop costs little more than one of three, since each is bound by addition latency.
  let product = 0;
  let squaresA = 0;
  let squaresB = 0;
  for (let x = 0; x < left.length; x++) {
    product += left[x] * right[x];
    squaresA += left[x] * left[x];
    squaresB += right[x] * right[x];
  }
  const normProduct =
    Math.sqrt(squaresA) * (right.length > left.length ? norm(right) : Math.sqrt(squaresB));
  return normProduct === 0 ? undefined : clampCosine(product / normProduct);
}

/** Rounding can put a cosine just outside [−1, 1], where its arccosine is NaN. */
export function clampCosine(value: number): number {
  return value > 1 ? 1 : value < -1 ? -1 : value;
}

/** Adds `factor` times `addend` to `sum`, in place, over the length of `sum`. */
export function addScaled(sum: Vector, addend: ArrayLike<number>, factor: number): void {
  const floats = asFloats(addend);
  for (let x = 0; x < sum.length; x++) sum[x] += factor * floats[x];
}

/** Limits hot loops to two array types. A megamorphic loop is ten times slower. */
export function asFloats(numbers: ArrayLike<number>): Float32Array | Float64Array {
  const isFloats = numbers instanceof Float64Array || numbers instanceof Float32Array;
  return isFloats ? numbers : new Float64Array(numbers);
}

/** `dot` of float32 slices: monomorphic, with four accumulators, and so several times faster. */
export function dotAtOffsets(
  a: Float32Array,
  offsetA: number,
  b: Float32Array,
  offsetB: number,
  length: number,
): number {
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  let x = 0;
  for (; x + 4 <= length; x += 4) {
    sum0 += a[offsetA + x] * b[offsetB + x];
    sum1 += a[offsetA + x + 1] * b[offsetB + x + 1];
    sum2 += a[offsetA + x + 2] * b[offsetB + x + 2];
    sum3 += a[offsetA + x + 3] * b[offsetB + x + 3];
  }
  for (; x < length; x++) sum0 += a[offsetA + x] * b[offsetB + x];
  return sum0 + sum1 + sum2 + sum3;
}
