import { InputError } from "../input-error.ts";
import type { Settings, SpaceOptions } from "../settings.ts";
import type { Counts } from "../text/vocabulary.ts";

export interface BuildSize {
  terms: number;
  documents: number;
  /** The number of nonzeros in the matrix. */
  entries: number;
  dimensions: number;
}

/** Above this, the solver approaches WebAssembly's 4 GB limit and browsers may kill the tab. */
const MAX_BUILD_BYTES = 6e9;
/** The counts and their transpose, the weights, their sorted copy and the solver's copies. */
const BYTES_PER_ENTRY = 76;

export function getBuildSize({ matrix }: Counts, { dimensions }: Settings): BuildSize {
  const { rows, columns, values } = matrix;
  return { terms: rows, documents: columns, entries: values.length, dimensions };
}

/** Estimates a build's peak memory in bytes, excluding the documents' text. */
export function estimateMemory({ terms, documents, entries, dimensions }: BuildSize): number {
  const shorter = Math.min(terms, documents);
  const solverRows = Math.max(terms + documents, 3 * shorter);
  const vectorBytes = 4 * Math.min(dimensions, shorter);
  return BYTES_PER_ENTRY * entries + vectorBytes * (solverRows + terms + documents);
}

/** Throws an `InputError` that suggests fewer dimensions if the build exceeds the limit. */
export function assertFitsInMemory(size: BuildSize): void {
  const bytes = estimateMemory(size);
  if (bytes <= MAX_BUILD_BYTES) return;
  let dimensions = 50 * Math.floor(size.dimensions / 50);
  while (dimensions > 0 && estimateMemory({ ...size, dimensions }) > MAX_BUILD_BYTES)
    dimensions -= 50;
  throw new InputError<SpaceOptions>(
    `This space would need about ${(bytes / 1e9).toFixed(1)} GB of memory, and the limit is ` +
      `${MAX_BUILD_BYTES / 1e9} GB. Compute fewer dimensions, cap the terms, or use fewer documents.`,
    dimensions > 0 ? [{ label: `Compute ${dimensions} dimensions`, change: { dimensions } }] : [],
  );
}
