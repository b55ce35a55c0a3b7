import type { ReactElement, ReactNode } from "react";
import {
  describeBaseline,
  formatPercentile,
  noBaselineReasons,
} from "../../../ui/baseline-wording.ts";
import { formatFixed, pluralize } from "../../../ui/format.ts";
import { AboveBaselineSummary } from "../../../ui/text/baseline-notes.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import { describeMissingDocument, noVectorReasons } from "../../../ui/wording.ts";
import type { ListPage, PairDetails } from "../queries/index.ts";
import type { ListedText } from "../queries/score-list.ts";

export function PairSummary(details: PairDetails): ReactNode {
  const { cosine, sharedTermCount, texts } = details;
  const missingIds = texts.flatMap(({ missingId }) => missingId ?? []);
  if (missingIds.length > 0) {
    return [...new Set(missingIds)].map(describeMissingDocument).join(" ");
  }
  if (cosine === undefined) {
    const index = texts.findIndex(({ noVectorReason }) => noVectorReason);
    return `There is no cosine for text ${"AB"[index]}: ${noVectorReasons[texts[index].noVectorReason!]}.`;
  }
  return (
    <>
      These texts share {sharedTermCount === 0 ? "no term" : pluralize(sharedTermCount, "term")},
      and their LSA cosine is <strong>{formatFixed(cosine)}</strong>.{" "}
      <BaselineSummary {...details} />
    </>
  );
}

function BaselineSummary({
  chance: baseline,
  whyNoChance,
  isSelectedPair,
}: PairDetails): ReactNode {
  if (!baseline) return whyNoChance && noBaselineReasons[whyNoChance];
  if (isSelectedPair) {
    return `The view selected text B for its high cosine with text A, so their z-score of ${formatFixed(baseline.z, 1)} is not a significance test. ${describeBaseline(baseline)}`;
  }
  return (
    <>
      That is <strong>{baseline.verdict}</strong> (z = <strong>{formatFixed(baseline.z, 1)}</strong>
      , percentile {formatPercentile(baseline.percentile)}
      ). {describeBaseline(baseline)}
    </>
  );
}

export function ListSummary({ best, total, aboveBaseline }: ListPage): ReactNode {
  if (!best) return "There is no pair of texts to compare yet.";
  if (best.cosine === undefined)
    return "No pair has a cosine, as each has a text without a vector.";
  return (
    <>
      Of {pluralize(total, "pair")}, <TextName text={best.a} /> and <TextName text={best.b} />{" "}
      {best.chance ? "have the highest z-score" : "are the most similar"}, with a cosine of{" "}
      <strong>{formatFixed(best.cosine)}</strong>
      {best.chance && ` (z = ${formatFixed(best.chance.z, 1)})`}.{" "}
      {aboveBaseline ? (
        <AboveBaselineSummary count={aboveBaseline} />
      ) : (
        noBaselineReasons[best.whyNoChance!]
      )}
    </>
  );
}

function TextName({ text }: { text: ListedText }): ReactElement {
  return text.item ? <Chip item={text.item} /> : <bdi className="own">“{text.label}”</bdi>;
}
