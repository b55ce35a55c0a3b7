import type { PartName } from "../../../engine/methods/dialogue/coverage.ts";
import type { DialogueResult } from "../queries/index.ts";

/** A dialogue with the index of its selected turn. */
export interface TurnProps {
  dialogue: DialogueResult;
  selectedTurn: number;
  onSelect: (turn: number) => void;
}

interface PartStyle {
  name: string;
  /** The part's symbol in Hu et al.'s Eq. 18. */
  letter: string;
  /** Its symbol in their Table 2. */
  mark: string;
  /** The tutor's response to a turn with this verdict. */
  reply: string;
  color: string;
  isOld: boolean;
}

export const partStyles: Record<PartName, PartStyle> = {
  relevantNew: {
    name: "new, relevant",
    letter: "v",
    mark: "++",
    reply: "Good, that adds something.",
    color: "var(--positive)",
    isOld: false,
  },
  irrelevantNew: {
    name: "new, irrelevant",
    letter: "y",
    mark: "−",
    reply: "That is off topic.",
    color: "var(--negative)",
    isOld: false,
  },
  relevantOld: {
    name: "old, relevant",
    letter: "u",
    mark: "+",
    reply: "Yes, that is already covered.",
    color: "var(--positive)",
    isOld: true,
  },
  irrelevantOld: {
    name: "old, irrelevant",
    letter: "x",
    mark: "−−",
    reply: "That is still off topic.",
    color: "var(--negative)",
    isOld: true,
  },
};
