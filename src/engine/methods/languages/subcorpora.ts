import { InputError } from "../../input-error.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { foldTexts, type FoldedTexts } from "./folded-texts.ts";
import { findMisalignment } from "./misalignment.ts";
import { getLanguageSegments, listLanguages } from "./segments.ts";

/** The texts of a corpus in one language. */
export interface LanguageSubcorpus {
  language: string;
  /** The document index of each text. */
  documents: number[];
  folded: FoldedTexts;
  /** For each term, the fraction of these texts that contain it. */
  documentFractions: Float64Array;
  /** For each term, 1 if it belongs to this language. */
  hasTerm: Uint8Array;
}

/** Relative to the term's maximum in any language. Excludes quoted foreign words. */
const MIN_RELATIVE_FREQUENCY = 0.2;

export const getSubcorpora = memoizeBySpace("model", buildSubcorpora, { isPinned: true });

/** Returns the subcorpus with the highest total weight of terms in `termCounts`, if any. */
export function detectLanguage(
  space: Space,
  subcorpora: LanguageSubcorpus[],
  termCounts: TermCounts,
): LanguageSubcorpus | undefined {
  const { termWeights } = space.model.weights;
  const terms = [...termCounts.keys()];
  const scores = subcorpora.map(({ hasTerm, documentFractions }) =>
    // The document fraction breaks ties between languages that share the terms.
    terms.reduce((sum, t) => sum + hasTerm[t] * (termWeights[t] + 1e-3 * documentFractions[t]), 0),
  );
  const maxScore = Math.max(...scores);
  return maxScore > 0 ? subcorpora[scores.indexOf(maxScore)] : undefined;
}

async function buildSubcorpora(space: Space): Promise<LanguageSubcorpus[]> {
  if (listLanguages(space.documents).length === 0) {
    throw new InputError("The documents must list at least 2 languages; see `joinLanguages`.");
  }
  const segments = space.documents.flatMap((document, index) =>
    getLanguageSegments(document).map((segment) => ({ ...segment, index })),
  );
  const subcorpora: Omit<LanguageSubcorpus, "hasTerm">[] = [];
  const maxFractions = new Float64Array(space.terms.length);
  for (const [language, group] of Map.groupBy(segments, (segment) => segment.language)) {
    const [documents, texts] = [group.map(({ index }) => index), group.map(({ text }) => text)];
    const folded = await foldTexts(space, texts);
    const documentFrequencies = new Float64Array(space.terms.length);
    for (const term of folded.counts.rowIndices) documentFrequencies[term]++;
    const documentFractions = documentFrequencies.map((count) => count / texts.length);
    documentFractions.forEach(
      (fraction, term) => (maxFractions[term] = Math.max(maxFractions[term], fraction)),
    );
    subcorpora.push({ language, documents, folded, documentFractions });
  }
  return subcorpora.map((subcorpus) => ({
    ...subcorpus,
    hasTerm: Uint8Array.from(subcorpus.documentFractions, (fraction, term) =>
      Number(fraction > 0 && fraction >= MIN_RELATIVE_FREQUENCY * maxFractions[term]),
    ),
  }));
}

/** Scores terms by count and inverse document frequency; NaN for other languages' terms. */
export function computeTopicality(space: Space, { hasTerm }: LanguageSubcorpus): Float64Array {
  const { totalCounts, documentFrequencies } = space.model.counts.vocabulary;
  return Float64Array.from(hasTerm, (isInLanguage, term) => {
    // Excludes fragments such as those of "U.S.".
    if (isInLanguage && /^[a-z]{1,2}$/i.test(space.terms[term])) return 0;
    const idf = Math.log(space.documents.length / documentFrequencies[term]);
    // A shared term is counted once per language, so cap the count at twice the document frequency.
    return isInLanguage
      ? Math.min(totalCounts[term], 2 * documentFrequencies[term]) * idf ** 2.5
      : NaN;
  });
}

/** Returns the first document from which a language seems not to translate the first language. */
export function findMisalignedDocument(
  space: Space,
  [reference, ...others]: LanguageSubcorpus[],
): { id: string; language: string } | undefined {
  const sources = new Map(
    reference.documents.map((document, text) => [document, reference.folded.texts[text]]),
  );
  for (const { language, documents, folded } of others) {
    const paired = [...documents.keys()].filter((text) => sources.has(documents[text]));
    const misalignment = findMisalignment(
      paired.map((text) => sources.get(documents[text])!),
      paired.map((text) => folded.texts[text]),
    );
    if (misalignment)
      return { id: space.documents[documents[paired[misalignment.index]]].id, language };
  }
  return undefined;
}
