import { releaseProxy } from "comlink";
import { expect, test, vi } from "vitest";
import { cancelQuery, executeQuery } from "./query-host.ts";

vi.mock("./spaces.ts", () => ({
  getSpaceEntry: () => ({ space: { with: (querySettings) => querySettings } }),
}));
// Each test passes its query as the parameters of this one.
vi.mock("./queries/prefetch.ts", () => ({ run: (space, query, signal) => query(space, signal) }));

function runTestQuery(query, onUpdate, requestId = 1) {
  const request = { requestId, spaceId: "s1", querySettings: { k: 2 }, parameters: query };
  return executeQuery({ ...request, group: "prefetch", name: "run" }, onUpdate);
}

async function* countToThree() {
  yield* [1, 2, 3];
}

test("a query gets the space with the request's query settings", async () => {
  expect(await runTestQuery(async ({ k }) => k)).toBe(2);
});

test("without `onUpdate`, a streaming query returns its last update", async () => {
  expect(await runTestQuery(countToThree)).toBe(3);
});

test("a stream resumes only after the page has received the previous update", async () => {
  const events = [];
  async function* query() {
    for (const value of [1, 2]) {
      events.push(`computed ${value}`);
      yield value;
    }
  }
  await runTestQuery(query, async (value) => {
    await new Promise((resolve) => setImmediate(resolve));
    events.push(`received ${value}`);
  });
  expect(events).toEqual(["computed 1", "received 1", "computed 2", "received 2"]);
});

test("cancelling aborts the signal, closes the generator and spares other requests", async () => {
  const onClose = vi.fn();
  async function* query(_, signal) {
    try {
      yield* countToThree();
    } finally {
      onClose(signal.aborted);
    }
  }
  const onUpdate = vi.fn((value) => value === 2 && cancelQuery(1));
  const [cancelled, other] = await Promise.allSettled([
    runTestQuery(query, onUpdate, 1),
    runTestQuery(countToThree, undefined, 2),
  ]);
  expect([cancelled.reason.name, other.value]).toEqual(["AbortError", 3]);
  expect(onUpdate.mock.calls).toEqual([[1], [2]]);
  expect(onClose).toHaveBeenCalledExactlyOnceWith(true);
});

test("an error ends the stream, and the `onUpdate` proxy is released", async () => {
  async function* query() {
    yield 1;
    throw new Error("Failed.");
  }
  const onUpdate = Object.assign(vi.fn(), { [releaseProxy]: vi.fn() });
  await expect(runTestQuery(query, onUpdate)).rejects.toThrow("Failed.");
  expect(onUpdate.mock.calls).toEqual([[1]]);
  expect(onUpdate[releaseProxy]).toHaveBeenCalledOnce();
});
