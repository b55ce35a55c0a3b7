import { InputError } from "../input-error.ts";
import type { Job } from "../job.ts";
import { resolveSettings, type SpaceOptions } from "../settings.ts";
import type { CorpusDocument } from "../text/document.ts";
import { buildMatrix, decomposeMatrix } from "./model.ts";
import { Space } from "./space.ts";

/**
 * A text, or a document with optional fields. `id` defaults to its 1-based index, `source` to `id`,
 * `position` to 0 and `metadata` to `{}`.
 */
export type DocumentInput = string | (Partial<CorpusDocument> & { text: string });

/**
 * Builds an LSA space: counts and weights the terms of the documents, and decomposes the matrix.
 * @param inputs At least two documents, with unique ids.
 * @param options The settings (see docs/methods.md), an abort signal, a progress callback and a
 * thread limit. `dimensions` defaults to 300.
 * @throws InputError If an option or a document is invalid, no term or nonzero weight remains, or
 * the build would need more than 6 GB.
 */
export async function buildSpace(
  inputs: readonly DocumentInput[],
  { signal, onProgress, threads, ...options }: SpaceOptions & Job = {},
): Promise<Space> {
  const settings = resolveSettings(options);
  const documents = completeDocuments(inputs);
  const job = { signal, onProgress, threads };
  const stages = await buildMatrix(documents, settings, job);
  const decomposition = await decomposeMatrix(stages.weights.matrix, settings.dimensions, job);
  return Space.open({ documents, settings, ...stages, decomposition });
}

function completeDocuments(inputs: readonly DocumentInput[]): CorpusDocument[] {
  const documents = inputs.map((input, index): CorpusDocument => {
    const defaultId = String(index + 1);
    if (typeof input === "string")
      return { id: defaultId, text: input, metadata: {}, source: defaultId, position: 0 };
    if (typeof input?.text !== "string") throw new InputError(`Document ${defaultId} has no text.`);
    const { id = defaultId, metadata = {}, source = id, position = 0 } = input;
    return { ...input, id, metadata, source, position };
  });
  if (inputs.some((input) => typeof input !== "string")) assertUniqueIds(documents);
  return documents;
}

function assertUniqueIds(documents: CorpusDocument[]): void {
  const ids = new Set<string>();
  for (const { id } of documents) {
    if (ids.has(id)) throw new InputError(`Two documents have the id “${id}”.`);
    ids.add(id);
  }
}
