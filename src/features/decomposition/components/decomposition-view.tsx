import type { ReactElement } from "react";
import { useStateField } from "../../../state/use-state-field.ts";
import { decompositionState } from "../definition.ts";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { View } from "../../../ui/view.tsx";
import { useCorpusMode } from "./corpus-mode.tsx";
import "./decomposition.css";
import { useImageMode } from "./image/image-mode.tsx";

export default function DecompositionView(): ReactElement {
  const [mode = "corpus", setMode] = useStateField(decompositionState.mode);
  // Modes are hooks rather than components, so that the mode control stays mounted and focused.
  const corpusContent = useCorpusMode(mode === "corpus");
  const imageContent = useImageMode(mode === "image");
  const content = mode === "corpus" ? corpusContent : imageContent;
  return (
    <View summary={content.summary} mathematics={content.mathematics}>
      <div className="row">
        <SegmentedControl
          label="What is decomposed"
          hideLabel
          choices={{ corpus: "The corpus", image: "An image" }}
          value={mode}
          onChange={setMode}
        />
        {content.controls}
      </div>
      {content.children}
    </View>
  );
}
