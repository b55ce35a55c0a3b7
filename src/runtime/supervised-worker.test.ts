import { afterEach, expect, test, vi } from "vitest";
import { SupervisedWorker } from "./supervised-worker.ts";

afterEach(() => vi.useRealTimers());

test("a worker is terminated after `timeoutMs` without a message, and not while it responds", async () => {
  vi.useFakeTimers();
  const worker = Object.assign(new EventTarget(), { postMessage() {}, terminate: vi.fn() });
  const supervised = new SupervisedWorker(worker, { name: "The engine", timeoutMs: 20_000 });
  const outcome = supervised.call((remote) => remote.ask()).catch((error) => error);
  for (let count = 0; count < 10; count++) {
    vi.advanceTimersByTime(10_000);
    worker.dispatchEvent(new MessageEvent("message", { data: {} }));
  }
  expect(worker.terminate).not.toHaveBeenCalled();
  vi.advanceTimersByTime(20_000);
  expect(await outcome).toMatchObject({ reason: "timeout" });
  expect(worker.terminate).toHaveBeenCalledOnce();
});
