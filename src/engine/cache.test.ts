import { expect, test, vi } from "vitest";
import { CACHE_BUDGET_BYTES, memoize } from "./cache.ts";

test("a result is cached by its owner and its arguments", () => {
  const compute = vi.fn((owner, factor) => owner.value * factor);
  const multiply = memoize(compute, { maxEntries: 2 });
  const [two, three] = [{ value: 2 }, { value: 3 }];
  expect([multiply(two, 5), multiply(three, 5), multiply(two, 7), multiply(two, 5)]).toEqual([
    10, 15, 14, 10,
  ]);
  expect(compute).toHaveBeenCalledTimes(3);
});

test("the least recently used entry is evicted first", () => {
  const computedKeys = [];
  const getValue = memoize((_, key) => computedKeys.push(key), { maxEntries: 2 });
  const owner = {};
  for (const key of ["a", "b", "a", "c", "a", "b"]) getValue(owner, key);
  expect(computedKeys).toEqual(["a", "b", "c", "b"]);
});

test("getKey selects the arguments that identify a result", () => {
  const getLabel = memoize((_, { id, label }) => `${id} ${label}`, { getKey: ({ id }) => id });
  const owner = {};
  getLabel(owner, { id: 1, label: "first" });
  expect(getLabel(owner, { id: 1, label: "second" })).toBe("1 first");
});

test("a rejected promise is not cached", async () => {
  const load = memoize(vi.fn().mockRejectedValueOnce(new Error("offline")).mockResolvedValue(42));
  const owner = {};
  await expect(load(owner)).rejects.toThrow("offline");
  await expect(load(owner)).resolves.toBe(42);
});

test("all functions share one memory budget, except pinned ones", () => {
  const megabyte = new Uint8Array(2 ** 20);
  const createLargeValue = () =>
    Array.from({ length: (0.4 * CACHE_BUDGET_BYTES) / 2 ** 20 }, () => megabyte);
  const getPinned = memoize(createLargeValue, { isPinned: true });
  const [getFirst, getSecond, getThird] = [1, 2, 3].map(() => memoize(createLargeValue));
  const owner = {};
  const [pinned, first, second] = [getPinned(owner), getFirst(owner), getSecond(owner)];
  getFirst(owner);
  getThird(owner);
  expect([
    getPinned(owner) === pinned,
    getFirst(owner) === first,
    getSecond(owner) === second,
  ]).toEqual([true, true, false]);
});
