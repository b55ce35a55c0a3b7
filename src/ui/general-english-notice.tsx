import type { ReactElement, ReactNode } from "react";
import { getActiveWorkspace, updateWorkspace, useStore, useWorkspace } from "../state/store.ts";
import { addExample, openExample } from "../state/workspaces.ts";
import { formatPercent } from "./format.ts";
import { Notice } from "./view.tsx";

const ENGLISH = "general-english";
/** Below this fraction of in-vocabulary words, results reflect the corpus more than the texts. */
const MIN_COVERAGE = 0.7;

interface GeneralEnglishNoticeProps {
  /** The route whose inputs are copied to General English. */
  view: string;
  isEdited: boolean;
  coverage: number;
  /** Explains why the example does not suit this corpus, if it does not. */
  children?: ReactNode;
}

/** Suggests General English if this corpus lacks the user's words or a suitable example. */
export function GeneralEnglishNotice(props: GeneralEnglishNoticeProps): ReactElement | null {
  const { view, isEdited, coverage, children } = props;
  const isEnglish = useWorkspace(({ id }) => id === ENGLISH);
  if (isEdited ? coverage >= MIN_COVERAGE : !children) return null;
  const open = (): void => openEnglish(isEdited ? view : undefined);
  return (
    <Notice actions={{ "Open General English": !isEnglish && open }}>
      <p>
        {isEdited
          ? `This corpus knows ${formatPercent(coverage)} of your words, excluding stop words. LSA ignores the rest.`
          : children}
      </p>
    </Notice>
  );
}

/** Copies the inputs of `view` to General English, unless it already has text there. */
function openEnglish(view?: string): void {
  const getViewEntries = (inputs: Record<string, unknown>): [string, unknown][] =>
    Object.entries(inputs).filter(([key]) => view && key.startsWith(`${view}.`));
  addExample(ENGLISH);
  const { inputs } = useStore.getState().workspaces[ENGLISH];
  const hasText = ([, value]: [string, unknown]): boolean =>
    [value].flat().some((text) => typeof text === "string" && text !== "");
  if (!getViewEntries(inputs).some(hasText)) {
    const copiedInputs = Object.fromEntries(getViewEntries(getActiveWorkspace().inputs));
    updateWorkspace(ENGLISH, { inputs: { ...inputs, ...copiedInputs } });
  }
  openExample(ENGLISH);
}
