import type { ReactElement } from "react";
import type { MatchExplanation } from "../../runtime/shared/matches.ts";
import { MarkedText } from "./marked-text.tsx";
import "./hits.css";

/** Highlights the query's terms, and the other terms that contribute most to the cosine. */
export function MatchText({ match }: { match: MatchExplanation }): ReactElement {
  const getClassName = (term: string): string | undefined => {
    if (match.sharedTerms.includes(term)) return "search-shared";
    return match.contributions.some((contributor) => contributor.term === term)
      ? "search-contributor"
      : undefined;
  };
  return (
    <p className="search-text">
      <MarkedText marked={match.annotated} isPlain getClassName={getClassName} />
    </p>
  );
}

export function MatchLegend({ queryLabel }: { queryLabel: string }): ReactElement {
  return (
    <span className="muted search-legend">
      <span className="search-shared">in the {queryLabel}</span>{" "}
      <span className="search-contributor">contributes to the match</span>
    </span>
  );
}
