import { InputError } from "../../engine/input-error.ts";
import { readCorpus } from "../read-corpus.ts";

/** Reads files given as `{ name: text or bytes }`, or as pairs where a name repeats. */
export async function readFiles(files, options = {}) {
  const inputs = (Array.isArray(files) ? files : Object.entries(files)).map(([name, data]) => ({
    name,
    bytes: typeof data === "string" ? new TextEncoder().encode(data) : data,
  }));
  const { documents, report } = await readCorpus(inputs, options);
  return {
    documents,
    report,
    ids: documents.map(({ id }) => id),
    texts: documents.map(({ text }) => text),
    metadata: documents.map(({ metadata }) => metadata),
    guessed: report.files[0].options,
    problems: report.problems.map(({ kind, file, line }) => [kind, line ?? file]),
  };
}

export const readCsv = (text, options) => readFiles({ "a.csv": text }, options);
export const readPasted = (text, options) => readFiles({ "Pasted text.txt": text }, options);

/** Returns the `InputError` with which `promise` rejects. */
export async function getInputError(promise) {
  const result = await promise.catch((error) => error);
  if (result instanceof InputError) return result;
  throw new Error("Expected an InputError", { cause: result });
}

/** Distinct sentences of ten words each. */
export function createSentences(count, offset = 0) {
  return Array.from(
    { length: count },
    (_, index) => `The whale number ${offset + index} swam slowly past the old ship.`,
  );
}
