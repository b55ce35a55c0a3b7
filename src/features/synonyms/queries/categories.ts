import type { ClusterQuality } from "../../../engine/layout/cluster-quality.ts";
import {
  categoryAgreement,
  clusterWords,
  type CategoryAgreement,
} from "../../../engine/methods/synonyms/cluster-words.ts";
import { getCategoryPValue } from "../../../engine/methods/synonyms/significance-tests.ts";
import type { Space } from "../../../engine/space/space.ts";
import { readWordList } from "../../../formats/synonyms/word-list.ts";
import { computeWordGrid, resolveWord, type Word, type WordGrid } from "./words.ts";

export interface Categories extends ClusterQuality {
  groups: { leading?: string; words: (Word & { category?: string })[] }[];
  leftOut: { word: string; category?: string }[];
  /** Computed over the words with a category. Undefined with fewer than two categories. */
  agreement?: Omit<CategoryAgreement, "leading"> & { wordCount: number; pValue: number };
  /** Pairwise cosines of each group's most central words. */
  grid: WordGrid;
}

const MAX_GRID_WORDS = 50;

/** `request.groups` defaults to the number of categories, or else is selected by silhouette. */
export async function getCategories(
  space: Space,
  request: { text: string; groups?: number },
): Promise<Categories> {
  const entries = await readWordList(request.text);
  const categoryNames = new Set(
    entries.flatMap(({ word, category }) => (category && space.vector(word) ? category : [])),
  );
  const count = request.groups ?? (categoryNames.size > 1 ? categoryNames.size : undefined);
  const { groups, leftOut, ...means } = await clusterWords(space, {
    words: entries.map(({ word }) => word),
    groups: count && Math.min(count, MAX_GRID_WORDS),
  });
  const clusters = groups.map((group) => group.map((index) => entries[index]));
  const labels = clusters.map((cluster) => cluster.flatMap(({ category }) => category ?? []));
  const labeledGroups = labels.filter(({ length }) => length > 0);
  const { leading, ...agreement } = categoryAgreement(labeledGroups);
  const hasCategories = new Set(labels.flat()).size > 1;
  const isWithinLimit = groups.flat().length <= MAX_GRID_WORDS;
  const wordsPerGroup = isWithinLimit ? Infinity : Math.floor(MAX_GRID_WORDS / groups.length);
  const gridWords = clusters.map((cluster) =>
    cluster.slice(0, wordsPerGroup).map(({ word }) => word),
  );
  return {
    ...means,
    groups: clusters.map((cluster, index) => ({
      leading: hasCategories ? leading[labeledGroups.indexOf(labels[index])] : undefined,
      words: cluster.map(({ word, category }) => ({ ...resolveWord(space, word), category })),
    })),
    leftOut: leftOut.map((index) => entries[index]),
    agreement: hasCategories
      ? { ...agreement, wordCount: labels.flat().length, pValue: getCategoryPValue(labeledGroups) }
      : undefined,
    grid: computeWordGrid(space, gridWords),
  };
}
