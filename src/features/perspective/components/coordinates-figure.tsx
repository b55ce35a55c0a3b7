import { memo, useState, type ReactElement } from "react";
import { getAxisKey } from "../../../engine/methods/perspective/axis.ts";
import { runQuery } from "../../../runtime/client.ts";
import { plotAxes } from "../../../state/axes.ts";
import type { Item } from "../../../state/schema.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, Select } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import type { Pin } from "../../../ui/scatter/points-overlay.tsx";
import { Scatter } from "../../../ui/scatter/scatter.tsx";
import { getAxisItem, truncateAxisName } from "../../../ui/text/axis-text.tsx";
import { kindsLabels } from "../../../ui/wording.ts";
import { perspectiveState } from "../definition.ts";
import type { CoordinatesPlot, PerspectiveRequest } from "../queries/coordinates.ts";
import type { PerspectiveOverview } from "../queries/overview.ts";

interface CoordinatesFigureProps {
  request: PerspectiveRequest;
  overview: PerspectiveOverview;
  isSmall: boolean;
}

interface PlotData {
  plot: CoordinatesPlot;
  overview: PerspectiveOverview;
}

const HEIGHT = 420;

export function CoordinatesFigure(props: CoordinatesFigureProps): ReactElement {
  const { request, overview, isSmall } = props;
  const space = useSpace();
  const [show = isSmall ? "both" : "term", setShow] = useStateField(perspectiveState.show);
  const kinds: Item["kind"][] = show === "both" ? ["document", "term"] : [show];
  const plot = useQuery("perspective", "getCoordinatesPlot", { ...request, kinds });
  const { axes, plotted, unitLength } = overview;
  // The two results arrive separately. Rendering only a consistent pair keeps the pin correct and
  // paints once.
  const [visibleData, setVisibleData] = useState<PlotData>();
  const isConsistent =
    plot?.axes.map(getAxisKey).join() === plotted.map((index) => getAxisKey(axes[index])).join();
  if (plot && isConsistent && (visibleData?.plot !== plot || visibleData.overview !== overview)) {
    setVisibleData({ plot, overview });
  }

  function selectAxis(slot: number, key: string): void {
    const index = axes.map(getAxisKey).indexOf(key);
    const indices = plotted.includes(index) ? plotted.toReversed() : plotted.with(slot, index);
    plotAxes(indices.map((axisIndex) => axes[axisIndex]));
  }

  return (
    <Figure
      title="New coordinates"
      subtitle={unitLength ? "of normalised vectors" : undefined}
      table={plot?.outermost ?? { columns: [], rows: [] }}
      getFullTable={() => runQuery(space, "perspective", "getFullTable", { ...request, kinds })}
      footer={
        <div className="row plot-controls">
          {axes.length > 1 &&
            plotted.map((index, slot) => (
              <Select
                key={slot}
                label={["X axis", "Y axis"][slot]}
                choices={axes.map((axis) => [getAxisKey(axis), truncateAxisName(axis)])}
                value={getAxisKey(axes[index])}
                onChange={(key) => selectAxis(slot, key)}
              />
            ))}
          <SegmentedControl label="Show" choices={kindsLabels} value={show} onChange={setShow} />
        </div>
      }
    >
      {(width) =>
        visibleData ? (
          <CoordinatesScatter {...visibleData} width={width} />
        ) : (
          <div style={{ height: HEIGHT }} />
        )
      }
    </Figure>
  );
}

const CoordinatesScatter = memo(function CoordinatesScatter(props: PlotData & { width: number }) {
  const { plot, width } = props;
  const { axes, plotted, input, subject, topTerms } = props.overview;
  const [xIndex, yIndex] = plotted;
  const { profile, text } = input;
  const pins = profile && [
    {
      label: text,
      position: [profile.coordinates[xIndex], profile.coordinates[yIndex] ?? profile.distance],
    } satisfies Pin,
  ];
  const candidates = [...plotted.map((index) => axes[index]), subject?.of, ...topTerms.flat()];
  const highlighted = candidates.flatMap((axis) => (axis && getAxisItem(axis)) ?? []);
  return (
    <Scatter
      {...{ width, pins, highlighted }}
      height={HEIGHT}
      points={plot.points}
      x={{ title: truncateAxisName(plot.axes[0]) }}
      y={{ title: plot.axes[1] ? truncateAxisName(plot.axes[1]) : "distance from the axis" }}
    />
  );
});
