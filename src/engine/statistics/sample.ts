/** Returns at most `maxCount` evenly spaced elements, in order, starting with the first. */
export function sampleEvenly<Element>(elements: ArrayLike<Element>, maxCount: number): Element[] {
  const length = Math.min(maxCount, elements.length);
  return Array.from(
    { length },
    (_, index) => elements[Math.floor((index * elements.length) / length)],
  );
}
