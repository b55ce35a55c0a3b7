import type { ReactElement } from "react";
import { resolveK } from "../engine/settings.ts";
import { isTiedAtK } from "../engine/space/ties.ts";
import { useSpace, type LiveSpace } from "../state/use-space.ts";
import { changeSettings } from "../state/workspaces.ts";
import { NumberField } from "../ui/controls/fields.tsx";
import { DefinedTerm } from "../ui/definitions/defined-term.tsx";
import {
  useImageK,
  useIsImageMode,
} from "../features/decomposition/components/image/image-store.ts";
import { useDefaultSettings } from "./settings/changed-settings.tsx";

/** Controls the image's k while an image is decomposed, and the corpus's k otherwise. */
export function KSlider(): ReactElement {
  const space = useSpace();
  const defaults = useDefaultSettings();
  const isImageMode = useIsImageMode();
  const image = useImageK();
  const corpus = {
    k: space.k,
    maxK: space.dimensions,
    defaultK: resolveK(defaults.k, space),
    setK: (k: number | undefined) => changeSettings({ k: k ?? defaults.k }),
  };
  const { k, maxK, defaultK, setK } = isImageMode ? image : corpus;
  const warning = isImageMode ? undefined : getKWarning(space);
  return (
    <div className="k-slider" data-is-image={isImageMode}>
      {warning && (
        <span className="k-warning" title={warning.explanation}>
          {warning.text}
        </span>
      )}
      <span className="k-name">
        {isImageMode && "Image "}
        <DefinedTerm term="k">
          <var>k</var>
        </DefinedTerm>
      </span>
      <input
        type="range"
        aria-label="k, the dimensions kept"
        min={1}
        max={maxK}
        value={k}
        onChange={(event) => setK(event.target.valueAsNumber)}
      />
      <NumberField label="k" hideLabel min={1} max={maxK} value={k} onChange={setK} />
      <button
        className="k-reset"
        title={`Reset k to ${defaultK}`}
        disabled={k === defaultK}
        onClick={({ currentTarget }) => {
          currentTarget.parentElement!.querySelector("input")!.focus();
          setK(undefined);
        }}
      >
        <svg viewBox="0 0 16 16" fill="none" stroke="currentColor" strokeWidth={1.8} aria-hidden>
          <path d="M2.5 1.5v4h4M2.7 5.5A6 6 0 1 1 2.1 9" />
        </svg>
        <span className="visually-hidden">Reset k to {defaultK}</span>
      </button>
    </div>
  );
}

function getKWarning(space: LiveSpace): { text: string; explanation: string } | undefined {
  if (space.k === space.dimensions && space.nextSingularValue === 0) {
    return {
      text: `Rank ${space.k}: nothing is reduced`,
      explanation: "With every dimension kept, LSA is only keyword matching.",
    };
  }
  if (!isTiedAtK(space, space.k)) return undefined;
  return {
    text: "k cuts through equal singular values",
    explanation: "Which of the equal dimensions is kept is arbitrary. Move k past them.",
  };
}
