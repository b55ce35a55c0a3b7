import type { ReactElement } from "react";
import type { ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import { isAboveChance } from "../../../engine/baselines/verdict.ts";
import { formatCosine, formatFixed } from "../../../ui/format.ts";
import { describeMissingDocument, noVectorReasons } from "../../../ui/wording.ts";
import type { QueryInfo } from "../queries/results.ts";

/** A cosine with its z-score. A positive verdict is omitted, as a hit is the maximum of many. */
export function ScoreText({ score }: { score: ScoredCosine | undefined }): ReactElement {
  return (
    <span className="number search-score">
      <strong>{formatCosine(score?.cosine)}</strong>
      {score?.chance && (
        <span className="muted">
          {" "}
          z {formatFixed(score.chance.z, 1)}
          {!isAboveChance(score.chance) && `, ${score.chance.verdict}`}
        </span>
      )}
    </span>
  );
}

export function describeNoResults({ marked, noVectorReason, missingIds }: QueryInfo): string {
  if (missingIds.length > 0) return describeMissingDocument(missingIds[0]);
  if (marked?.text.trim() === "")
    return "Type a few words, or select documents and choose “More like these”.";
  return `The query has no vector: ${noVectorReasons[noVectorReason!]}.`;
}
