/** Uniform in [0, 1). */
export type Random = () => number;

/** A platform-independent generator: a counter passed through MurmurHash3's finalizer. */
export function createRandom(seed: number): Random {
  let counter = mixBits(seed);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (mixBits(counter) >>> 0) / 2 ** 32;
  };
}

/** Returns a shuffled copy (Fisher–Yates). */
export function toShuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const swapIndex = Math.floor(random() * (last + 1));
    [order[last], order[swapIndex]] = [order[swapIndex], order[last]];
  }
  return order;
}

function mixBits(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
