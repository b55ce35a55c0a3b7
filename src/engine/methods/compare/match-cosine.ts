import { clampCosine } from "../../space/vectors.ts";

/**
 * Returns the cosine of two weighted sums of word vectors (Hu et al., Eq. 3 and 4), or undefined if
 * a sum is zero. `a` and `b` map words to weights. The matching measures differ only in
 * `getWordVector`, which returns `[axis, value]` entries. Its default gives word matching (Eq. 1 and 2).
 */
export function computeMatchCosine<Word>(
  a: Map<Word, number>,
  b: Map<Word, number>,
  getWordVector: (word: Word) => Iterable<readonly [unknown, number]> = (word) => [[word, 1]],
): number | undefined {
  const [first, second] = [a, b].map((text) => {
    const sum = new Map<unknown, number>();
    for (const [word, weight] of text) {
      for (const [axis, value] of getWordVector(word))
        sum.set(axis, (sum.get(axis) ?? 0) + weight * value);
    }
    return sum;
  });
  const normProduct = Math.sqrt(computeSparseDot(first, first) * computeSparseDot(second, second));
  return normProduct === 0 ? undefined : clampCosine(computeSparseDot(first, second) / normProduct);
}

export function countOccurrences<Word>(words: Word[]): Map<Word, number> {
  const counts = new Map<Word, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function computeSparseDot<Axis>(a: Map<Axis, number>, b: Map<Axis, number>): number {
  let sum = 0;
  for (const [axis, value] of a) sum += value * (b.get(axis) ?? 0);
  return sum;
}
