import type { ReactElement } from "react";
import type { Stage } from "../engine/job.ts";
import { cancelBuild } from "../state/builds.ts";
import { useStore } from "../state/store.ts";
import { pluralize } from "../ui/format.ts";

const stageLabels: Record<Stage, string> = {
  reading: "Reading the text…",
  counting: "Counting words…",
  weighting: "Weighting…",
  decomposing: "Decomposing…",
};

export function Status(): ReactElement {
  const summary = useStore(({ spaces, activeId }) =>
    activeId ? spaces[activeId].summary : undefined,
  );
  // A small corpus is rebuilt on each keystroke, so its progress would only flicker.
  const progress = useStore(({ build, activeId }) =>
    build?.workspaceId === activeId && summary?.isEditable ? undefined : build?.progress,
  );
  const size =
    summary &&
    [
      pluralize(summary.documents, "document"),
      pluralize(summary.terms, "term"),
      pluralize(summary.dimensions, "dimension"),
    ].join(" · ");
  return (
    <div className="status">
      <span role="status">{progress ? stageLabels[progress.stage] : size}</span>
      {progress && (
        <>
          <progress aria-label="Progress of this stage" value={progress.fraction} />
          <button className="button small" onClick={cancelBuild}>
            Cancel
          </button>
        </>
      )}
    </div>
  );
}
