import type { ReactElement } from "react";
import type { NoPositionsReason } from "../../../engine/methods/synonyms/pmi.ts";
import type { TestMethod } from "../../../engine/methods/synonyms/synonym-test.ts";
import { ItemLabel } from "../../../ui/charts/item-label.tsx";
import { truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { formatCount, formatNumber } from "../../../ui/format.ts";
import { Chip, DocumentChip } from "../../../ui/text/chips.tsx";
import { MarkedText } from "../../../ui/text/marked-text.tsx";
import type { CooccurrenceExcerpt, Word } from "../queries/words.ts";

/** Shows the word as entered. It is selectable if it is a single term. */
export function WordChip({ word: { text, term } }: { word: Word }): ReactElement {
  if (term === undefined) return <bdi className="synonyms-phrase">{text}</bdi>;
  return <Chip item={{ kind: "term", id: term }}>{text}</Chip>;
}

type WordLabelProps = { word: Word; maxWidth: number; x: number; textAnchor: "start" | "end" };

/** The SVG counterpart of `WordChip`. */
export function WordLabel({ word, maxWidth, ...position }: WordLabelProps): ReactElement {
  const textProps = { ...position, dy: "0.34em", children: truncateToWidth(word.text, maxWidth) };
  if (word.term === undefined) return <text {...textProps} />;
  return <ItemLabel item={{ kind: "term", id: word.term }} {...textProps} />;
}

export function CooccurrenceText(props: {
  excerpt: CooccurrenceExcerpt;
  words: Word[];
}): ReactElement {
  const { excerpt, words } = props;
  const getClassName = (term: string): string =>
    words.some((word) => word.term === term) ? "synonyms-match" : "";
  return (
    <>
      <DocumentChip id={excerpt.id} />:{" "}
      <MarkedText marked={excerpt.marked} isPlain getClassName={getClassName} />
    </>
  );
}

/** Returns, for example, `“a”, “b” and 3 more`. */
export function formatWordList(words: string[], total = words.length): string {
  const listedWords = words.slice(0, 12);
  const rest =
    total > listedWords.length ? ` and ${formatCount(total - listedWords.length)} more` : "";
  return listedWords.map((word) => `“${word}”`).join(", ") + rest;
}

export const methodNames: Record<TestMethod, string> = {
  lsa: "LSA",
  pmi: "PMI by document",
  near: "PMI NEAR",
};

export const methodColors: Record<TestMethod, string> = {
  lsa: "var(--positive)",
  pmi: "var(--text)",
  near: "var(--muted)",
};

export const noPositionReasons: Record<NoPositionsReason, string> = {
  matrix: "PMI NEAR needs word positions, and a matrix of counts has none.",
  alphabetical:
    "PMI NEAR needs word positions. These documents list their words in alphabetical order, as in a project saved without its texts, so they have none.",
};

/** `credit` is fractional when choices tie. */
export function formatCredit(credit: number): string {
  return formatNumber(Number(credit.toFixed(2)), 8);
}
