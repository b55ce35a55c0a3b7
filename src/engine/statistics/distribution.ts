/** An empirical distribution, with its mean and population standard deviation. */
export interface Distribution {
  /** Ascending, and never empty. */
  values: Float64Array;
  mean: number;
  deviation: number;
}

type Moments = Omit<Distribution, "values">;

/** Sorts the values in place. */
export function createDistribution(values: Float64Array): Distribution {
  return { ...getMoments(values), values: values.sort() };
}

/** Returns the arithmetic mean, or NaN if `values` is empty. */
export function getMean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum / values.length;
}

export function getMoments(values: Float64Array): Moments {
  const mean = getMean(values);
  let squares = 0;
  for (let index = 0; index < values.length; index++) squares += (values[index] - mean) ** 2;
  return { mean, deviation: Math.sqrt(squares / values.length) };
}

/** Returns the linearly interpolated quantile of ascending `values` at `fraction` (0 to 1). */
export function getQuantile({ values }: Pick<Distribution, "values">, fraction: number): number {
  const position = fraction * (values.length - 1);
  const lowerIndex = Math.floor(position);
  const lower = values[lowerIndex];
  return lower + (position - lowerIndex) * (values[Math.ceil(position)] - lower);
}

/** Binary search: returns the first index below `limit` where `predicate` is false, or `limit`. */
export function findPartitionPoint(limit: number, predicate: (index: number) => boolean): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (predicate(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function getFractionAbove({ values }: Distribution, threshold: number): number {
  const belowCount = findPartitionPoint(values.length, (index) => values[index] <= threshold);
  return 1 - belowCount / values.length;
}

/** Hu et al., Eq. 12. It is meaningful only if `hasSpread` is true. */
export function getZScore({ mean, deviation }: Moments, cosine: number): number {
  return (cosine - mean) / deviation;
}

/** Whether the cosines vary by more than rounding error. At k = 1 they do not. */
export function hasSpread({ deviation }: { deviation: number }): boolean {
  return deviation >= 1e-5;
}

/** A histogram with bins of width `step`, starting at `from`. */
export interface Bins {
  from: number;
  step: number;
  counts: number[];
}

/** Values outside [`from`, `to`] are counted in the first or last bin. */
export function computeBins(
  values: Float64Array,
  [from, to]: [number, number],
  count: number,
): Bins {
  const step = (to - from) / count;
  const counts = Array.from({ length: count }, () => 0);
  for (let index = 0; index < values.length; index++) {
    counts[Math.max(0, Math.min(count - 1, Math.floor((values[index] - from) / step)))]++;
  }
  return { from, step, counts };
}

/** Returns the quantiles at ascending `fractions` by quickselect, which reorders `values`. */
export function selectQuantiles(values: Float64Array, fractions: number[]): number[] {
  let selectedCount = 0;
  return fractions.map((fraction) => {
    const position = fraction * (values.length - 1);
    for (const rank of [Math.floor(position), Math.ceil(position)]) {
      if (rank < selectedCount) continue;
      selectRank(values.subarray(selectedCount), rank - selectedCount);
      selectedCount = rank + 1;
    }
    return getQuantile({ values }, fraction);
  });
}

/** Hoare's quickselect: partitions `values` in place around the element of the 0-based `rank`. */
function selectRank(values: Float64Array, rank: number): void {
  for (let first = 0, last = values.length - 1; first < last;) {
    const pivot = values[(first + last) >> 1];
    let low = first;
    let high = last;
    while (low <= high) {
      while (values[low] < pivot) low++;
      while (values[high] > pivot) high--;
      if (low > high) break;
      const swapped = values[low];
      values[low++] = values[high];
      values[high--] = swapped;
    }
    if (rank > high) first = low;
    if (rank < low) last = high;
  }
}
