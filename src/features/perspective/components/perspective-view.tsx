import { memo, type ReactElement } from "react";
import { examples } from "../../../examples/examples.ts";
import { useAxes } from "../../../state/axes.ts";
import { useSelection } from "../../../state/selection.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Checkbox, SegmentedControl } from "../../../ui/controls/fields.tsx";
import { formatList, pluralize } from "../../../ui/format.ts";
import { View } from "../../../ui/view.tsx";
import { perspectiveState } from "../definition.ts";
import type { PerspectiveOverview } from "../queries/overview.ts";
import { AxisChooser } from "./axis-chooser.tsx";
import { AxisWarnings } from "./axis-warnings.tsx";
import { CosinesFigure, ProfileFigure } from "./bar-figures.tsx";
import { BasisFigure } from "./basis-figure.tsx";
import { CoordinatesFigure } from "./coordinates-figure.tsx";
import { CoordinatesTable } from "./coordinates-table.tsx";
import { PerspectiveMathematics } from "./mathematics.tsx";
import "./perspective.css";
import { PerspectiveSummary } from "./summary.tsx";

/** With more points, vectors are normalized by default, or long ones would dominate the plot. */
const MAX_UNSCALED_POINT_COUNT = 150;

// These depend only on the query result, so they skip the render that sends a request.
const MemoizedBasisFigure = memo(BasisFigure);
const MemoizedCosinesFigure = memo(CosinesFigure);

export default function PerspectiveView(): ReactElement {
  const space = useSpace();
  const isSmall = space.terms + space.documents <= MAX_UNSCALED_POINT_COUNT;
  const { axes, plotted } = useAxes();
  const [completion = "orthogonal", setCompletion] = useStateField(perspectiveState.completion);
  const [unitLength = !isSmall, setUnitLength] = useStateField(perspectiveState.unit);
  const [text, setText] = useStateField(perspectiveState.text);
  const selection = useSelection().slice(-2);
  const sampleText = useWorkspace(({ source }) =>
    source.kind === "example" ? examples[source.example].query : undefined,
  );
  const request = { axes, plotted, completion, unitLength };
  const overview = useQuery("perspective", "getOverview", {
    ...request,
    text,
    sampleText,
    selection,
  });
  if (!overview) return <View />;
  const hasAxes = overview.axes.length > 0;
  return (
    <View
      summary={<PerspectiveSummary {...overview} />}
      mathematics={hasAxes && <PerspectiveMathematics {...overview} />}
    >
      <AxisChooser {...overview} />
      <AxisWarnings {...overview} />
      {hasAxes && (
        <>
          <div className="perspective-figures">
            <MemoizedBasisFigure {...overview} />
            <CoordinatesFigure {...{ request, overview, isSmall }} />
          </div>
          <div className="row perspective-options">
            <SegmentedControl
              label="Basis completion"
              choices={{ orthogonal: "Orthogonal complement", standard: "Latent dimensions" }}
              value={completion}
              onChange={setCompletion}
            />
            <Checkbox label="Normalise vectors" value={unitLength} onChange={setUnitLength} />
            <p className="muted">{describeCompletion(overview)}</p>
          </div>
          <div className="columns">
            <ProfileFigure
              {...overview}
              text={text ?? overview.input.text}
              onTextChange={setText}
            />
            <MemoizedCosinesFigure {...overview} />
          </div>
          <CoordinatesTable request={request} />
        </>
      )}
    </View>
  );
}

function describeCompletion({ axes, k, replaced }: PerspectiveOverview): string {
  if (axes.length === k) return `The axes span the space at k = ${k}, so both completions agree.`;
  const others = `The basis needs ${pluralize(k - axes.length, "more vector")}.`;
  if (!replaced)
    return `${others} With the orthogonal complement, the named coordinates are a least-squares fit.`;
  const numbers = formatList(replaced.map((x) => String(x + 1)));
  return `${others} With latent dimensions, as in Hu et al., the named coordinates depend on ${replaced.length > 1 ? "dimensions" : "dimension"} ${numbers} alone.`;
}
