export type Stage = "reading" | "counting" | "weighting" | "decomposing";

/** The progress of a build. */
export interface Progress {
  stage: Stage;
  /** The completed fraction of this stage, from 0 to 1. */
  fraction: number;
}

/**
 * Options of a long-running operation: `signal` aborts it, and `onProgress` is called at the start
 * of each stage and then about every 50 ms.
 */
export interface Job {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The maximum thread count. It does not affect results. Default: the core count, up to 8. */
  threads?: number;
}

/** Reports progress and yields if due. Rejects with the signal's reason once the job is aborted. */
export type Checkpoint = (fraction: number) => Promise<void>;

const TIME_SLICE_MS = 50;

/** Reports the start of `stage`, and returns a checkpoint that yields and reports every 50 ms. */
export function startStage(stage: Stage, { signal, onProgress }: Job = {}): Checkpoint {
  signal?.throwIfAborted();
  onProgress?.({ stage, fraction: 0 });
  const yieldIfDue = createYielder();
  return async (fraction) => {
    if (await yieldIfDue()) onProgress?.({ stage, fraction });
    signal?.throwIfAborted();
  };
}

/** Returns a function that yields at most every 50 ms, and resolves to whether it did. */
export function createYielder(): () => Promise<boolean> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < TIME_SLICE_MS) return false;
    await yieldToEventLoop();
    sliceStart = performance.now();
    return true;
  };
}

/** Uses a `MessageChannel`, since browsers delay nested timers by 4 ms. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
