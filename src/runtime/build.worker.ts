import { transfer } from "comlink";
import type { Job } from "../engine/job.ts";
import type { SparseMatrix } from "../engine/linalg/matrices.ts";
import { buildPhases, type BuildInput, type BuildResult } from "./run-build.ts";
import { exposeSupervised } from "./supervised-worker.ts";

/** Runs one task and is then terminated, which frees the memory that the task allocated. */
const builder = {
  prepare: (input: BuildInput, onProgress: Job["onProgress"]) =>
    buildPhases.prepare(input, { onProgress }).then(transferResult),
  solve: (matrix: SparseMatrix, dimensions: number, onProgress: Job["onProgress"]) =>
    buildPhases.solve(matrix, dimensions, { onProgress }).then(transferResult),

  async unpack(file: Blob) {
    const { unpackArtifacts } = await import("../persistence/unpack-artifacts.ts");
    return unpackArtifacts(file);
  },
};

export type Builder = typeof builder;

function transferResult(result: BuildResult): BuildResult {
  if ("failure" in result) return result;
  const { corpus: _, ...stages } = result.computed;
  return transfer(result, [...new Set(collectBuffers(stages))]);
}

function collectBuffers(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [];
  return Object.values(value).flatMap(collectBuffers);
}

exposeSupervised(builder);
