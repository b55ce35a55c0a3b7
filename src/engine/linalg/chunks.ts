import type { Checkpoint } from "../job.ts";

/** Fixed, so that the order of summation does not depend on the thread count. */
const CHUNK_LENGTH = 1024;

/** Calls `processChunk` on consecutive index ranges, with a checkpoint before each. */
export async function forEachChunk(
  length: number,
  checkpoint: Checkpoint,
  processChunk: (from: number, to: number) => void,
): Promise<void> {
  for (let from = 0; from < length; from += CHUNK_LENGTH) {
    await checkpoint(from / length);
    processChunk(from, Math.min(from + CHUNK_LENGTH, length));
  }
}

/** Returns the start index of each chunk, followed by `length`. */
export function getChunkBounds(length: number, chunkLength = CHUNK_LENGTH): number[] {
  const starts = Array.from({ length: Math.ceil(length / chunkLength) }, (_, c) => c * chunkLength);
  return [...starts, length];
}

/** Maps a subtask's progress from [0, 1] to [`start`, `end`]. */
export function scaleCheckpoint(checkpoint: Checkpoint, start: number, end: number): Checkpoint {
  return (fraction) => checkpoint(start + (end - start) * fraction);
}

/** Reports the maximum fraction so far, since an iterative method can lower its estimate. */
export function makeMonotonic(checkpoint: Checkpoint): Checkpoint {
  let maxFraction = 0;
  return (fraction) => checkpoint((maxFraction = Math.max(maxFraction, fraction)));
}

/** Returns a checkpoint that yields and can abort, but always reports the fraction 0. */
export function withoutProgress(checkpoint: Checkpoint): Checkpoint {
  return () => checkpoint(0);
}
