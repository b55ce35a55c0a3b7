import { baselines, prepareBaselines } from "../../../engine/baselines/baseline.ts";
import { scoreCosine } from "../../../engine/baselines/score-cosine.ts";
import { InputError } from "../../../engine/input-error.ts";
import { createYielder, yieldToEventLoop } from "../../../engine/job.ts";
import {
  createFrequencyPredicate,
  nearestTerms,
  type FrequencyFilter,
} from "../../../engine/methods/search/nearest-terms.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { getTextLength } from "../../../engine/text/lexicon.ts";
import type { Table } from "../../../formats/export/csv.ts";
import type { Judgment } from "../../../formats/retrieval/judgements.ts";
import type { NamedText } from "../../../formats/retrieval/texts.ts";
import { BASELINE_COLUMNS, getBaselineCells } from "../../../runtime/shared/baseline-columns.ts";

export { evaluateCollection, streamPrecisionSweep } from "./evaluation.ts";
export { getFilterTable, getFilterPage } from "./filter.ts";

export { getDefaultQuery, getResultTable, searchDocuments, searchTerms } from "./results.ts";

const MAX_FILE_MEGABYTES = 20;
const MAX_QUERY_COUNT = 2000;
/** In tokens. Most typed queries and most passages are shorter. */
const MAX_WARM_UP_LENGTH = 64;
const MAX_WARM_UP_QUERY_LENGTH = 3;

/** Precomputes the random baselines for typical lengths, so that no keystroke waits for them. */
export async function warmUpBaselines(space: Space): Promise<void> {
  await prepareBaselines(space, { upTo: MAX_WARM_UP_LENGTH });
  const getBaseline = baselines(space);
  for (let length = 1; length <= MAX_WARM_UP_LENGTH; length++) {
    for (let query = 1; query <= MAX_WARM_UP_QUERY_LENGTH; query++) getBaseline(query, length);
    await yieldToEventLoop();
  }
}

export async function readCollectionFile(
  _: Space,
  { kind, file }: { kind: "queries" | "judgements"; file: File },
): Promise<{ queries: NamedText[] } | { judgements: Judgment[] }> {
  if (file.size > MAX_FILE_MEGABYTES * 1e6) {
    throw new InputError(
      `The file has ${Math.ceil(file.size / 1e6)} MB; the maximum is ${MAX_FILE_MEGABYTES} MB.`,
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (kind === "judgements") {
    const { readJudgements } = await import("../../../formats/retrieval/judgements.ts");
    return { judgements: readJudgements(bytes) };
  }
  const { readQueries } = await import("../../../formats/retrieval/texts.ts");
  const queries = await readQueries({ name: file.name, bytes });
  if (queries.length <= MAX_QUERY_COUNT) return { queries };
  throw new InputError(
    `The file has ${queries.length} queries; the maximum is ${MAX_QUERY_COUNT}.`,
  );
}

export interface WordListRequest extends FrequencyFilter {
  kind: "thesaurus" | "index";
  /** The number of most frequent terms, or of first documents, that get an entry. */
  entryCount: number;
  termsPerEntry: number;
}

/** `rows` holds only those computed since the previous chunk. */
interface WordListChunk extends Table {
  completedCount: number;
  total: number;
}

const getTermsByFrequency = memoizeBySpace("model", ({ model }) => {
  const { totalCounts, termCount } = model.counts.vocabulary;
  return selectTopK(totalCounts.slice(0, termCount), termCount);
});

/** Yields a thesaurus or an index in chunks. Each entry costs a scan of all terms. */
export async function* streamWordList(
  space: Space,
  { kind, entryCount, termsPerEntry, ...filter }: WordListRequest,
): AsyncGenerator<WordListChunk> {
  const isIndex = kind === "index";
  const terms = isIndex
    ? []
    : getTermsByFrequency(space).filter(createFrequencyPredicate(space, filter));
  const total = Math.min(entryCount, isIndex ? space.documents.length : terms.length);
  const columns = isIndex
    ? ["document", "rank", "index term", "cosine", "z", "in the document", ...BASELINE_COLUMNS]
    : ["term", "rank", "near term", "cosine", "z", ...BASELINE_COLUMNS];
  const options = { ...filter, limit: termsPerEntry, includeOwn: isIndex };
  const yieldIfDue = createYielder();
  const rows: Table["rows"] = [];
  for (let entry = 0; entry < total; entry++) {
    if (await yieldIfDue()) yield { columns, rows: rows.splice(0), completedCount: entry, total };
    const name = isIndex ? space.documents[entry].id : space.terms[terms[entry]];
    const termCounts = isIndex ? space.getDocumentTermCounts(entry) : new Map([[terms[entry], 1]]);
    const neighbors = nearestTerms(space, termCounts, options);
    if (neighbors.length === 0) rows.push([name]);
    for (const [index, { term, cosine, isInText }] of neighbors.entries()) {
      const score = scoreCosine(space, cosine, getTextLength(termCounts), 1);
      const occurrence = isIndex ? [isInText ? "yes" : "no"] : [];
      const cells = [name, index + 1, term, cosine, score.chance?.z];
      rows.push([...cells, ...occurrence, ...getBaselineCells(score)]);
    }
  }
  yield { columns, rows, completedCount: total, total };
}
