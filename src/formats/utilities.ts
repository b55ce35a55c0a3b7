import { getMean } from "../engine/statistics/distribution.ts";

/** Returns the fraction of `items` that satisfy `predicate`, or 0 if there are none. */
export function getFraction<Item>(
  items: Item[],
  predicate: (item: Item, index: number) => unknown,
): number {
  return items.length === 0 ? 0 : items.filter(predicate).length / items.length;
}

export function getMeanOrZero(values: number[]): number {
  return values.length === 0 ? 0 : getMean(values);
}

/** Returns the most frequent value. Ties go to the first to reach that count. */
export function getMode(values: number[]): number {
  const counts = new Map<number, number>();
  let mostFrequent = values[0] ?? 0;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > counts.get(mostFrequent)!) mostFrequent = value;
  }
  return mostFrequent;
}

/** Returns "1 row" or "1,200 rows". */
export function formatQuantity(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function countLineBreaks(text: string, start = 0, end = text.length): number {
  let count = 0;
  const part = text.slice(start, end);
  for (let index = part.indexOf("\n"); index >= 0; index = part.indexOf("\n", index + 1)) count++;
  return count;
}

/** Numbers duplicates: "a", "a (2)". A name that occurs once is never changed. */
export function makeUniqueNames(names: string[]): string[] {
  const taken = new Set(names);
  if (taken.size === names.length) return names;
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    let number = lastNumbers.get(name);
    if (number === undefined) {
      lastNumbers.set(name, 1);
      return name;
    }
    while (taken.has(`${name} (${++number})`));
    lastNumbers.set(name, number);
    return `${name} (${number})`;
  });
}
