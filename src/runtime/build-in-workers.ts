import { proxy, type Remote } from "comlink";
import type { Job } from "../engine/job.ts";
import type { Builder } from "./build.worker.ts";
import { buildPhases, runBuild, type BuildInput, type BuildResult } from "./run-build.ts";
import { SupervisedWorker } from "./supervised-worker.ts";

type Task<Result> = (builder: Remote<Builder>) => Promise<Result>;

/** A third-party parser reads a whole file without yielding, which can take minutes. */
const BUILDER_TIMEOUT_MS = 300_000;

/**
 * `runBuild` in separate workers, so that the engine worker keeps serving queries. Each phase has
 * its own worker, so that the solver's memory is never allocated alongside two copies of the text.
 */
export function runBuildInWorkers(
  input: BuildInput,
  job: Required<Pick<Job, "signal" | "onProgress">>,
): Promise<BuildResult> {
  const onProgress = proxy(job.onProgress);
  const runInWorker = (task: Task<BuildResult>): Promise<BuildResult> =>
    withBuildWorker(task, job.signal);
  return runBuild(input, job, {
    // With cached weights, this phase only validates.
    prepare: input.cached.weights
      ? buildPhases.prepare
      : () => runInWorker((builder) => builder.prepare(input, onProgress)),
    solve: (matrix, dimensions) =>
      runInWorker((builder) => builder.solve(matrix, dimensions, onProgress)),
  });
}

export async function withBuildWorker<Result>(
  task: Task<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = new SupervisedWorker<Builder>(
    new Worker(new URL("./build.worker.ts", import.meta.url), { type: "module" }),
    { name: "The build worker", timeoutMs: BUILDER_TIMEOUT_MS },
  );
  signal?.addEventListener("abort", () => worker.terminate(signal.reason));
  try {
    return await worker.call(task);
  } finally {
    // This takes effect when the worker next yields, which its checkpoints do every 50 ms.
    worker.terminate();
  }
}
