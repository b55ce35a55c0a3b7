// Operations on immutable JSON values that never copy a string, which may hold a 20 MB table.

const sizeCache = new WeakMap<object, number>();

/** Approximately the number of characters in the JSON of `value`. */
export function estimateJsonSize(value: unknown): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value !== "object" || value === null) return 8;
  let size = sizeCache.get(value);
  if (size === undefined) {
    size = 2;
    for (const [key, member] of Object.entries(value))
      size += (Array.isArray(value) ? 1 : key.length + 4) + estimateJsonSize(member);
    sizeCache.set(value, size);
  }
  return size;
}

/** Deep equality that ignores key order and undefined properties, and skips shared references. */
export function isJsonEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  return getChangedKeys(a, b).length === 0;
}

/** The keys whose values differ between `before` and `after`. */
export function getChangedKeys(before: object, after: object): string[] {
  if (before === after) return [];
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(
    (key) => !isJsonEqual(Reflect.get(before, key), Reflect.get(after, key)),
  );
}

/** Equivalent to a round trip through JSON for plain data, but shares the strings. */
export function toJsonValue(value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((member) => toJsonValue(member) ?? null);
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, member]) => member !== undefined)
      .map(([key, member]) => [key, toJsonValue(member)]),
  );
}
