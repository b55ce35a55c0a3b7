import { Fragment, type ReactElement } from "react";
import { updateWorkspace, useStore, useWorkspace } from "../../../state/store.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { addExample, openExample } from "../../../state/workspaces.ts";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { View } from "../../../ui/view.tsx";
import { synonymsState } from "../definition.ts";
import { useCategoriesMode } from "./categories-mode.tsx";
import { useLimitationsMode } from "./limitations-mode.tsx";
import { usePairsMode } from "./pairs-mode.tsx";
import "./synonyms.css";
import { useSynonymTestMode } from "./test-mode.tsx";

const modeLabels = {
  test: "Test",
  pairs: "Rated pairs",
  fooled: "Polysemy and antonyms",
  categories: "Categories",
};

export default function SynonymsView(): ReactElement {
  const [mode = "test", setMode] = useStateField(synonymsState.mode);
  const exampleId = useWorkspace(({ source }) => source.kind === "example" && source.example);
  // In every other case, the mode's `ExampleSource` links to General English.
  const hasOwnExample =
    mode === "test" && (exampleId === "nine-titles" || exampleId === "cosmonauts");
  // Modes are hooks, not components, so that the mode selector stays mounted and retains focus.
  const content = {
    test: useSynonymTestMode(mode === "test"),
    pairs: usePairsMode(mode === "pairs"),
    fooled: useLimitationsMode(mode === "fooled"),
    categories: useCategoriesMode(mode === "categories"),
  }[mode];

  function openGeneralEnglish(): void {
    addExample("general-english");
    const { options } = useStore.getState().workspaces["general-english"];
    updateWorkspace("general-english", { options: { ...options, [synonymsState.mode.key]: mode } });
    openExample("general-english");
  }

  return (
    <View summary={content.summary} mathematics={content.mathematics}>
      <div className="row synonyms-header">
        <SegmentedControl
          label="Mode"
          hideLabel
          choices={modeLabels}
          value={mode}
          onChange={setMode}
        />
        {hasOwnExample && (
          <button className="button" onClick={openGeneralEnglish}>
            Open General English
          </button>
        )}
      </div>
      <Fragment key={mode}>{content.children}</Fragment>
    </View>
  );
}
