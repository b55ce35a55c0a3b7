/** A computation that yields between short steps, so that it can be suspended or abandoned. */
export type Steps<Result> = Generator<void, Result>;

const TIME_SLICE_MS = 12;

/** Runs `steps`, yielding `report()` once per time slice. The timing does not affect the result. */
export function* runInTimeSlices<Result, Report = void>(
  steps: Steps<Result>,
  report?: () => Report,
): Generator<Report, Result> {
  let start = performance.now();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - start < TIME_SLICE_MS) continue;
    yield report?.() as Report;
    start = performance.now();
  }
}

/** Calls `processRange` on consecutive ranges of `size` indices, and yields after each. */
export function* forEachRange(
  count: number,
  size: number,
  processRange: (from: number, to: number) => void,
): Steps<void> {
  for (let from = 0; from < count; from += size) {
    processRange(from, Math.min(from + size, count));
    yield;
  }
}

/**
 * Runs a generator to completion, synchronously.
 * @param steps The generator of `neighbourLayout`, `clusters` or `layoutFaithfulness`.
 * @returns The generator's return value.
 */
export function finish<Result>(steps: Generator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
