import * as v from "valibot";
import type { CorpusDocument, Metadata } from "../../engine/text/document.ts";
import { limits } from "../limits.ts";
import type { ReadReport } from "../read-report.ts";
import { decodeJson, decodeLines, encodeJson, encodeLines, type Parts } from "./parts.ts";
import { assertValid, parseStored, migrate } from "./versions.ts";
import { getFormat, acceptedExtensions } from "../file-types.ts";
import { readOptionsSchema } from "../read-options.ts";

/** The documents as they were read, before any edit. */
export interface Corpus {
  documents: CorpusDocument[];
  /** Defined only for a corpus read from files. */
  report?: ReadReport;
}

/** Not `v.record`, which would drop a column called "constructor". */
const metadataSchema = v.custom<Metadata>(
  (fields) =>
    typeof fields === "object" &&
    fields !== null &&
    Object.values(fields).every((value) => typeof value === "string" || typeof value === "number"),
);

const documentSchema = v.object({
  id: v.string(),
  text: v.optional(v.string()),
  metadata: v.optional(metadataSchema),
  source: v.optional(v.string()),
  position: v.optional(v.number()),
  termCounts: v.optional(
    v.array(v.tuple([v.string(), v.pipe(v.number(), v.finite(), v.minValue(0))])),
  ),
});

/** Omits fields that have their default value. */
export function toStoredDocument(document: CorpusDocument): v.InferOutput<typeof documentSchema> {
  const { id, text, metadata, source, position, termCounts } = document;
  return {
    id,
    text: text || undefined,
    metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
    source: source === id ? undefined : source,
    position: position || undefined,
    termCounts,
  };
}

export function parseDocument(stored: unknown, version: number): CorpusDocument {
  const document = parseStored(documentSchema, migrate("document", stored, version), "a document");
  const { id, text = "", metadata = {}, source = id, position = 0, termCounts } = document;
  return { id, text, metadata, source, position, ...(termCounts && { termCounts }) };
}

export function checkIds(documents: CorpusDocument[]): void {
  const ids = new Set(documents.map(({ id }) => id));
  assertValid(ids.size === documents.length, "two documents have the same id");
}

export async function encodeCorpus({ documents, report }: Corpus): Promise<Parts> {
  return {
    "documents.jsonl": await encodeLines(documents, toStoredDocument),
    ...(report && { "report.json": encodeJson(report) }),
  };
}

export async function decodeCorpus(parts: Parts, version: number): Promise<Corpus> {
  const documents = await decodeLines(parts, "documents.jsonl", limits.documents, (line) =>
    parseDocument(line, version),
  );
  if (!("report.json" in parts)) return { documents };
  const report = parseStored(reportSchema, await decodeJson(parts, "report.json"), "report.json");
  return { documents, report };
}

/** An FNV-1a hash of all ids and texts, to detect that a stored space's example has changed. */
export function computeFingerprint(documents: CorpusDocument[]): string {
  let hash = 0x811c9dc5;
  let length = 0;
  const updateHash = (text: string): void => {
    for (let index = 0; index < text.length; index++)
      hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
    hash = Math.imul(hash ^ text.length, FNV_PRIME);
    length += text.length;
  };
  for (const { id, text } of documents) {
    updateHash(id);
    updateHash(text);
  }
  return [documents.length, length, hash >>> 0].join("-");
}

const FNV_PRIME = 0x01000193;

const strings = v.array(v.string());

const reportSchema: v.GenericSchema<ReadReport> = v.looseObject({
  files: v.array(
    v.looseObject({
      name: v.string(),
      format: v.optional(v.picklist(acceptedExtensions.map((extension) => getFormat(extension)!))),
      documentCount: v.number(),
      options: readOptionsSchema,
      columns: v.optional(strings),
      sheets: v.optional(strings),
      preview: v.array(strings),
    }),
  ),
  problems: v.array(
    v.looseObject({
      kind: v.picklist(["empty", "duplicate", "renamed", "irregular", "skipped", "broken"]),
      file: v.string(),
      line: v.optional(v.number()),
      message: v.string(),
      count: v.optional(v.number()),
      remedies: v.array(
        v.object({ label: v.string(), change: readOptionsSchema, preview: v.optional(v.string()) }),
      ),
    }),
  ),
  documentCount: v.number(),
  lengths: v.array(
    v.looseObject({ minWords: v.number(), maxWords: v.number(), documentCount: v.number() }),
  ),
});
