import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { useSaveState, cancelWrite, retryWrites, scheduleWrite } from "./save-state.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(async () => {
  await vi.runAllTimersAsync();
  vi.useRealTimers();
});

test.each([
  { size: 0, intervalMs: 200 },
  { size: 1_000_000, intervalMs: 300 },
])(
  "the first write of $size characters runs at once, and the newest after $intervalMs ms",
  async ({ size, intervalMs }) => {
    const written = [];
    for (const value of [1, 2, 3]) {
      scheduleWrite("key", async () => void written.push(value), size);
      await vi.advanceTimersByTimeAsync(0);
    }
    await vi.advanceTimersByTimeAsync(intervalMs - 1);
    expect([written, useSaveState.getState().pendingWrites]).toEqual([[1], ["key"]]);
    await vi.advanceTimersByTimeAsync(1);
    expect([written, useSaveState.getState().pendingWrites]).toEqual([[1, 3], []]);
  },
);

test("a cancelled write is not retried, and its error is cleared", async () => {
  const task = vi.fn().mockRejectedValue(new DOMException("Denied", "SecurityError"));
  scheduleWrite("key", task);
  await vi.runAllTimersAsync();
  expect(useSaveState.getState().writeErrors.key.cause).toBe("blocked");
  await cancelWrite("key");
  retryWrites();
  await vi.runAllTimersAsync();
  expect(task).toHaveBeenCalledOnce();
  expect(useSaveState.getState().writeErrors).toEqual({});
});
