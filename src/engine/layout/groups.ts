import type { Random } from "../random.ts";

/** Returns 0, 1, … count − 1. */
export function createRange(count: number): Int32Array {
  const range = new Int32Array(count);
  for (let index = 0; index < count; index++) range[index] = index;
  return range;
}

/** Returns the ascending member indices of each of `count` groups, skipping −1. */
export function getGroupMembers(assignments: Int32Array, count: number): Int32Array[] {
  const sizes = new Int32Array(count);
  for (let index = 0; index < assignments.length; index++) {
    if (assignments[index] >= 0) sizes[assignments[index]]++;
  }
  const members = Array.from(sizes, (size) => new Int32Array(size));
  for (let index = assignments.length - 1; index >= 0; index--) {
    const group = assignments[index];
    if (group >= 0) members[group][--sizes[group]] = index;
  }
  return members;
}

/** Samples one item from each of `size` equal strata. Returns a shorter list unchanged. */
export function sampleStratified(items: Int32Array, size: number, random: Random): Int32Array {
  if (items.length <= size) return items;
  const getStart = (stratum: number): number => Math.floor((stratum * items.length) / size);
  return createRange(size).map((stratum) => {
    const [start, end] = [getStart(stratum), getStart(stratum + 1)];
    return items[start + Math.floor(random() * (end - start))];
  });
}
