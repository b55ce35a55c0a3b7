import { metadataFields } from "../../../engine/methods/metadata-fields.ts";
import {
  evaluateRetrieval,
  type JudgedQuery,
  type RetrievalQuality,
} from "../../../engine/methods/search/retrieval.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { sampleEvenly } from "../../../engine/statistics/sample.ts";
import type { Judgment } from "../../../formats/retrieval/judgements.ts";
import type { NamedText } from "../../../formats/retrieval/texts.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

/** Queries with relevance judgements, or a metadata field whose values define relevance. */
export type TestCollection = { queries: NamedText[]; judgements: Judgment[] } | { field?: string };

interface QueryLabels {
  id: string;
  label: string;
  /** The search text that reproduces the query. */
  searchText: string;
}

export interface Evaluation {
  k: number;
  origin: "files" | "field" | "none";
  /** The metadata fields that can replace judgements, and the one in use. */
  fields: string[];
  field?: string;
  /** `missingIds` are those of `@id` queries that name no document. */
  unmatched: Record<"documents" | "queries" | "unjudged" | "missingIds", string[]>;
  queries: (QueryLabels & { relevant: number; hasVector: boolean })[];
  lsa?: RetrievalQuality;
  keywords?: RetrievalQuality;
}

export type CompletedEvaluation = Evaluation & Record<"lsa" | "keywords", RetrievalQuality>;

export interface PrecisionSweep {
  /** By ascending k. */
  points: [k: number, quality: RetrievalQuality][];
  /** The number of values of k that remain. */
  pendingCount: number;
}

interface ResolvedCollection extends Pick<Evaluation, "origin" | "field" | "unmatched"> {
  queries: (JudgedQuery & QueryLabels)[];
}

const MAX_DOCUMENT_QUERY_COUNT = 30;
const ALL_MATCHED = { documents: [], queries: [], unjudged: [], missingIds: [] };

const ROUND_KS = [
  1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 60, 70, 80, 100, 125, 150, 175, 200, 250, 300, 400, 500,
  600, 800,
];

/** Each collection has its own result caches, so that their keys do not repeat its JSON. */
const prepareCollection = memoizeBySpace(
  "model",
  (space, collection: TestCollection) => {
    const resolved =
      "queries" in collection
        ? resolveJudgements(space, collection)
        : resolveField(space, collection);
    const { queries } = resolved;
    return {
      ...resolved,
      evaluateLsa: memoizeBySpace("k", (space) => evaluateRetrieval(space, { queries }), {
        maxEntries: 400,
      }),
      evaluateKeywords: memoizeBySpace("model", (space) =>
        evaluateRetrieval(space, { queries, method: "keywords" }),
      ),
    };
  },
  { maxEntries: 2 },
);

export async function evaluateCollection(
  space: Space,
  collection: TestCollection,
): Promise<Evaluation> {
  const prepared = prepareCollection(space, collection);
  const { origin, field, unmatched, queries } = prepared;
  return {
    k: space.k,
    origin,
    fields: getGroupingFields(space),
    field,
    unmatched,
    queries: queries.map(({ id, label, searchText, text, relevant }) => ({
      id,
      label,
      searchText,
      relevant: relevant.length,
      hasVector: space.vector(text) !== undefined,
    })),
    lsa: await prepared.evaluateLsa(space),
    keywords: await prepared.evaluateKeywords(space),
  };
}

/** Evaluates LSA at ascending values of k: all of them in a small space, or else `ROUND_KS`. */
export async function* streamPrecisionSweep(
  space: Space,
  collection: TestCollection,
): AsyncGenerator<PrecisionSweep> {
  const { dimensions } = space;
  const ks =
    dimensions <= ROUND_KS.length
      ? Array.from({ length: dimensions }, (_, index) => index + 1)
      : [...ROUND_KS.filter((k) => k < dimensions), dimensions];
  const { evaluateLsa } = prepareCollection(space, collection);
  let points: PrecisionSweep["points"] = [];
  for (const k of ks) {
    yield { points, pendingCount: ks.length - points.length };
    const quality = await evaluateLsa(space.with({ k }));
    if (!quality) return;
    points = [...points, [k, quality]];
  }
  yield { points, pendingCount: 0 };
}

function resolveJudgements(
  space: Space,
  { queries, judgements }: { queries: NamedText[]; judgements: Judgment[] },
): ResolvedCollection {
  const hasDocument = (id: string): boolean => space.getDocumentIndex(id) !== undefined;
  const judged = new Map(
    judgements.map(({ query, relevant }) => [query, relevant.filter(hasDocument)]),
  );
  const queryIds = new Set(queries.map(({ id }) => id));
  const judgedIds = new Set(judgements.flatMap(({ relevant }) => relevant));
  const resolved = queries.map(({ text }) => resolveTextInput(space, text));
  return {
    origin: "files",
    unmatched: {
      documents: [...judgedIds].filter((id) => !hasDocument(id)),
      queries: [...judged.keys()].filter((id) => !queryIds.has(id)),
      unjudged: [...queryIds].filter((id) => !judged.get(id)?.length),
      missingIds: resolved.flatMap(({ missingId }) => missingId ?? []),
    },
    queries: queries.flatMap(({ id, text }, index) => {
      const { content, item, missingId } = resolved[index];
      const without = item?.kind === "document" ? item.id : undefined;
      const relevant = judged.get(id)?.filter((document) => document !== without);
      if (!relevant?.length || missingId !== undefined) return [];
      const termCounts = space.getTermCounts(content);
      return { id, label: getExcerpt(text), searchText: text, text: termCounts, relevant, without };
    }),
  };
}

/** Returns the non-constant fields in which at least half of the documents share a value. */
function getGroupingFields(space: Space): string[] {
  return metadataFields(space.documents)
    .filter(({ values }) => {
      const repeated = values.filter(({ documents }) => documents > 1);
      const grouped = repeated.reduce((sum, { documents }) => sum + documents, 0);
      return values.length > 1 && 2 * grouped >= space.documents.length;
    })
    .map(({ name }) => name);
}

/** Samples documents as queries. The others with the same value of the field are relevant. */
function resolveField(space: Space, request: { field?: string }): ResolvedCollection {
  const field = getGroupingFields(space).find((name) => name === request.field);
  if (field === undefined) return { origin: "none", unmatched: ALL_MATCHED, queries: [] };
  const members = space.documents.filter(({ metadata }) => Object.hasOwn(metadata, field));
  const groups = Map.groupBy(members, ({ metadata }) => metadata[field]);
  const getGroup = (index: number): typeof members =>
    groups.get(space.documents[index].metadata[field]) ?? [];
  const { columnStarts } = space.model.counts.matrix;
  const usable = [...space.documents.keys()].filter(
    (index) => columnStarts[index + 1] > columnStarts[index] && getGroup(index).length > 1,
  );
  const queries = sampleEvenly(usable, MAX_DOCUMENT_QUERY_COUNT).map((index) => {
    const { id, text } = space.documents[index];
    const relevant = getGroup(index).flatMap((other) => (other.id === id ? [] : other.id));
    const query = { text: space.getDocumentTermCounts(index), relevant, without: id };
    return { ...query, id, label: getExcerpt(text), searchText: `@${id}` };
  });
  return { origin: "field", field, unmatched: ALL_MATCHED, queries };
}
