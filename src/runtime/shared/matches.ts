import { explainCosine } from "../../engine/methods/compare/explain-cosine.ts";
import type { Space } from "../../engine/space/space.ts";
import type { TermCounts } from "../../engine/text/lexicon.ts";
import { annotateText, type AnnotatedText } from "./annotated-text.ts";

/** Explains why a text matches a query. */
export interface MatchExplanation {
  /** The range of the text around the term that contributes most. */
  annotated: AnnotatedText;
  /** The query's terms that occur in the text. */
  sharedTerms: string[];
  /** The terms that contribute most to the cosine. */
  contributions: { term: string; contribution: number }[];
}

const SNIPPET_LENGTH = 230;
const MAX_CONTRIBUTIONS = 6;
/** As a fraction of the largest contribution. */
const MIN_RELATIVE_CONTRIBUTION = 0.12;

export function explainMatch(
  space: Space,
  query: TermCounts,
  { text, termCounts }: { text: string; termCounts: TermCounts },
  method: "lsa" | "keywords",
): MatchExplanation {
  const { termWeights } = space.model.weights;
  const shared = [...query.keys()]
    .filter((term) => termCounts.has(term))
    .sort((a, b) => termWeights[b] - termWeights[a]);
  const contributions = method === "lsa" ? getTopContributions(space, query, termCounts) : [];
  const around =
    contributions.length > 0 ? space.lexicon.findTerm(contributions[0].term) : shared[0];
  // A corpus imported as a count matrix has no text.
  const displayText = text || Array.from(termCounts.keys(), (term) => space.terms[term]).join(", ");
  return {
    annotated: annotateText(space, displayText, { length: SNIPPET_LENGTH, around }),
    sharedTerms: shared.map((term) => space.terms[term]),
    contributions,
  };
}

function getTopContributions(
  space: Space,
  query: TermCounts,
  termCounts: TermCounts,
): MatchExplanation["contributions"] {
  const explanation = explainCosine(space, query, termCounts, { mostTerms: MAX_CONTRIBUTIONS });
  if (!explanation || explanation.cosine <= 0) return [];
  const { termsB, pairParts } = explanation;
  const contributions = termsB
    .flatMap((term, column) =>
      term === undefined
        ? []
        : { term, contribution: pairParts.reduce((sum, row) => sum + row[column], 0) },
    )
    .sort((a, b) => b.contribution - a.contribution);
  return contributions.filter(
    ({ contribution }) =>
      contribution > 0 && contribution >= MIN_RELATIVE_CONTRIBUTION * contributions[0].contribution,
  );
}
