import { memoize } from "../../../engine/cache.ts";
import { sharedTerms } from "../../../engine/methods/languages/cross-language-search.ts";
import { listLanguages } from "../../../engine/methods/languages/segments.ts";
import {
  computeTopicality,
  findMisalignedDocument,
  getSubcorpora,
  type LanguageSubcorpus,
} from "../../../engine/methods/languages/subcorpora.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import type { Model } from "../../../engine/space/model.ts";
import type { Space } from "../../../engine/space/space.ts";
import { getColumn } from "../../../engine/space/sparse-columns.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { examples } from "../../../examples/examples.ts";
import { readSource } from "../../../runtime/run-build.ts";

/** Base URL for fetching the example. Part of every request in this feature. */
export interface Site {
  siteUrl: string;
}

const isMultilingual = memoize(({ documents }: Model) => listLanguages(documents).length > 0);

/** Returns `space` if it is multilingual, or else the example space with the example's settings. */
export async function getMultilingualSpace(space: Space, site: Site): Promise<Space> {
  return isMultilingual(space.model) ? space : loadExampleSpace(site);
}

export function loadExampleSpace({ siteUrl }: Site): Promise<Space> {
  return buildExampleSpace(examples["human-rights"], siteUrl);
}

const buildExampleSpace = memoize(
  async ({ settings }: (typeof examples)["human-rights"], siteUrl: string) => {
    const source = { kind: "example", example: "human-rights" } as const;
    const { documents } = await readSource(source, siteUrl, {});
    return buildSpace(documents, settings);
  },
  { isPinned: true },
);

export interface LanguagesOverview {
  /** True if the corpus is monolingual, so that the example space is used instead. */
  isFallback: boolean;
  languages: string[];
  documentCount: number;
  /** Number of documents with two or more languages. */
  alignedCount: number;
  /** The documents without valid language segments: the first ids, and the total count. */
  unlabeled: { ids: string[]; count: number };
  /** The first document from which a language seems not to translate the first one. */
  misaligned?: { id: string; language: string };
  terms: number;
  shared: { terms: string[]; count: number };
  /** In the first language. */
  defaultInput: { query: string; word: string };
}

const MAX_SHARED_TERMS = 8;
const QUERY_TERM_COUNT = 3;

export async function getLanguagesOverview(
  corpusSpace: Space,
  site: Site,
): Promise<LanguagesOverview> {
  const space = await getMultilingualSpace(corpusSpace, site);
  const subcorpora = await getSubcorpora(space);
  const segmentCounts = new Uint8Array(space.documents.length);
  for (const { documents } of subcorpora) for (const index of documents) segmentCounts[index]++;
  const unlabeled = space.documents.filter((_, index) => segmentCounts[index] === 0);
  const shared = await sharedTerms(space);
  return {
    isFallback: space !== corpusSpace,
    languages: subcorpora.map(({ language }) => language),
    documentCount: space.documents.length,
    alignedCount: segmentCounts.filter((count) => count > 1).length,
    unlabeled: { ids: unlabeled.slice(0, 3).map(({ id }) => id), count: unlabeled.length },
    misaligned: findMisalignedDocument(space, subcorpora),
    terms: space.terms.length,
    shared: { terms: shared.slice(0, MAX_SHARED_TERMS), count: shared.length },
    defaultInput: suggestDefaultInput(space, subcorpora),
  };
}

/** Prefers terms unique to the first language, to demonstrate cross-language retrieval. */
function suggestDefaultInput(
  space: Space,
  [reference, ...others]: LanguageSubcorpus[],
): LanguagesOverview["defaultInput"] {
  // Use the default k, so that the suggestion is independent of the current k.
  const lengths = space.wordTable.getNorms(space.with({ k: undefined }).k);
  const scores = computeTopicality(space, reference).map((score, term) => {
    if (lengths[term] === 0) return NaN;
    return others.some(({ documentFractions }) => documentFractions[term] > 0)
      ? -1 / (1 + score)
      : score;
  });
  const [word] = selectTopK(scores, 1);
  if (word === undefined) return { query: "", word: "" };
  const { columnStarts, rowIndices } = reference.folded.counts;
  const entry = rowIndices.indexOf(word);
  const text = columnStarts.findIndex((start) => start > entry) - 1;
  const termCounts = getColumn(reference.folded.counts, text);
  const terms = selectTopK(scores, QUERY_TERM_COUNT, (term) => termCounts.has(term));
  return { query: terms.map((term) => space.terms[term]).join(" "), word: space.terms[word] };
}
