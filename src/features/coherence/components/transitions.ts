import type { CoherenceLevel, CoherenceResult, TransitionPage } from "../queries/index.ts";

/** The props shared by the figures: the visible page of transitions and its selection. */
export interface TransitionProps {
  result: CoherenceResult;
  page: TransitionPage;
  onSelect: (transition: number) => void;
}

export const unitNames: Record<CoherenceLevel, string> = {
  sentences: "sentence",
  paragraphs: "paragraph",
};

export function getSelectedTransition(page: TransitionPage): TransitionPage["transitions"][number] {
  return page.transitions[page.selected.index - page.offset];
}

/** Returns the index of the page's transition nearest to the fractional `unitIndex`. */
export function findNearestTransition(page: TransitionPage, unitIndex: number): number {
  const { transitions, offset } = page;
  const nextIndex = transitions.findIndex(({ to }) => to > unitIndex);
  return offset + (nextIndex < 0 ? transitions.length - 1 : nextIndex);
}
