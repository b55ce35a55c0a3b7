// The one cache. Entries belong to an owner object and are garbage-collected with it. Each memoized
// function has its own LRU limit, and large entries of all functions share one memory budget.

/** The memory that all evictable entries may hold together, in bytes. */
export const CACHE_BUDGET_BYTES = 2 ** 30;

/** Smaller entries are bounded by `maxEntries` alone, which keeps the budget's list short. */
const MIN_TRACKED_BYTES = 2 ** 16;

const MAX_ESTIMATE_DEPTH = 4;

export interface CacheOptions<Args extends unknown[]> {
  /** The number of results retained per owner. Default: 1. */
  maxEntries?: number;
  /** Maps the arguments to the JSON value that identifies a result. Default: all the arguments. */
  getKey?: (...args: Args) => unknown;
  /** Exempts the results from the memory budget, where recomputing them would thrash. */
  isPinned?: boolean;
}

interface Entry {
  value: unknown;
  allocation?: Allocation;
}

/** In insertion order, which is kept least recently used first. */
type Entries = Map<string, Entry>;

/** An entry's share of the budget. The weak reference lets the entry be collected with its owner. */
interface Allocation {
  entries: WeakRef<Entries>;
  key: string;
  byteLength: number;
}

/** Least recently used first. */
const allocations = new Set<Allocation>();

/**
 * Caches `compute` by the identity of its first argument and the JSON of the others. An error or a
 * rejected promise is not cached. For results that depend on a `Space`, use `memoizeBySpace`.
 */
export function memoize<Owner extends object, Args extends unknown[], Value>(
  compute: (owner: Owner, ...args: Args) => Value,
  { maxEntries = 1, getKey, isPinned = false }: CacheOptions<NoInfer<Args>> = {},
): (owner: Owner, ...args: Args) => Value {
  const entriesByOwner = new WeakMap<Owner, Entries>();
  return (owner, ...args) => {
    let entries = entriesByOwner.get(owner);
    if (!entries) entriesByOwner.set(owner, (entries = new Map()));
    const key = args.length === 0 ? "" : JSON.stringify(getKey ? [getKey(...args)] : args);
    const cached = entries.get(key);
    if (cached) {
      markUsed(entries, key, cached);
      return cached.value as Value;
    }
    // Evict before computing, since one value can take hundreds of megabytes.
    while (entries.size >= maxEntries) evictEntry(entries, entries.keys().next().value!);
    const value = compute(owner, ...args);
    addEntry(entries, key, value, isPinned);
    return value;
  };
}

function markUsed(entries: Entries, key: string, entry: Entry): void {
  if (entries.size > 1 && entries.delete(key)) entries.set(key, entry);
  if (entry.allocation && allocations.delete(entry.allocation)) allocations.add(entry.allocation);
}

function evictEntry(entries: Entries, key: string): void {
  const allocation = entries.get(key)?.allocation;
  if (allocation) allocations.delete(allocation);
  entries.delete(key);
}

function addEntry(entries: Entries, key: string, value: unknown, isPinned: boolean): void {
  const entry: Entry = { value };
  entries.set(key, entry);
  const isCurrent = (): boolean => entries.get(key) === entry;
  const allocate = (result: unknown): void => {
    if (isPinned || !isCurrent()) return;
    const byteLength = estimateByteLength(key, 0) + estimateByteLength(result, 0);
    if (byteLength < MIN_TRACKED_BYTES) return;
    enforceBudget(CACHE_BUDGET_BYTES - byteLength);
    entry.allocation = { entries: new WeakRef(entries), key, byteLength };
    allocations.add(entry.allocation);
  };
  if (value instanceof Promise) value.then(allocate, () => isCurrent() && evictEntry(entries, key));
  else allocate(value);
}

/** Evicts the least recently used entries until the rest take at most `maxBytes`. */
function enforceBudget(maxBytes: number): void {
  let totalBytes = 0;
  for (const allocation of [...allocations].reverse()) {
    const entries = allocation.entries.deref();
    if (!entries) allocations.delete(allocation);
    else if ((totalBytes += allocation.byteLength) > maxBytes) evictEntry(entries, allocation.key);
  }
}

/** A rough size: collections are extrapolated from their first element, and closures count as 0. */
function estimateByteLength(value: unknown, depth: number): number {
  if (typeof value === "string") return 2 * value.length;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== "object" || value === null || depth === MAX_ESTIMATE_DEPTH) return 8;
  if (Array.isArray(value)) return value.length * estimateByteLength(value[0], depth + 1);
  if (value instanceof Map || value instanceof Set) {
    return value.size * estimateByteLength(value.values().next().value, depth + 1);
  }
  let byteLength = 0;
  for (const [name, member] of Object.entries(value)) {
    // The space and its model are shared with the caller, so evicting the entry would not free them.
    if (name !== "space" && name !== "model") byteLength += estimateByteLength(member, depth + 1);
  }
  return byteLength;
}
