import type { ReactElement } from "react";
import { getAxisKey, type Axis } from "../../../engine/methods/perspective/axis.ts";
import type { RejectedAxis } from "../../../engine/methods/perspective/perspective.ts";
import { plotAxes, setAxes } from "../../../state/axes.ts";
import { useSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { pluralize } from "../../../ui/format.ts";
import {
  AxisText,
  formatDegrees,
  LinearCombination,
  noDirectionReasons,
  truncateAxisName,
} from "../../../ui/text/axis-text.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { Notice } from "../../../ui/view.tsx";
import type { PerspectiveOverview } from "../queries/overview.ts";

const MAX_WARNING_COUNT = 3;

/** Explains why an axis is rejected or nearly dependent, and offers a fix. */
export function AxisWarnings(overview: PerspectiveOverview): ReactElement {
  const { rejectedAxes, nearDependence, ignored } = overview;
  const hiddenCount = rejectedAxes.length - MAX_WARNING_COUNT;
  return (
    <>
      {ignored.map(({ axis, marked }) => (
        <p key={getAxisKey(axis)}>
          <AxisText axis={axis} /> <IgnoredWords marked={marked} />
        </p>
      ))}
      {rejectedAxes.slice(-MAX_WARNING_COUNT).map((entry) => (
        <RejectedAxisWarning key={getAxisKey(entry.axis)} {...overview} rejected={entry} />
      ))}
      {hiddenCount > 0 && (
        <Notice>
          The list above strikes through{" "}
          {pluralize(hiddenCount, "more unusable axis", "more unusable axes")}.
        </Notice>
      )}
      {nearDependence && (
        <Notice>
          <p>
            <AxisText axis={nearDependence.axis} /> is only {formatDegrees(nearDependence.degrees)}{" "}
            from <LinearCombination combination={nearDependence.closeTo} />. Nearly dependent axes
            give large coordinates that mostly cancel.
          </p>
          <button
            className="button small"
            onClick={() => setAxes(omitAxis(overview.requestedAxes, nearDependence.axis))}
          >
            Remove {truncateAxisName(nearDependence.axis, 120)}
          </button>
        </Notice>
      )}
    </>
  );
}

function RejectedAxisWarning(
  overview: PerspectiveOverview & { rejected: RejectedAxis },
): ReactElement {
  const { dimensions } = useSpace();
  const { k, requestedAxes, rejected } = overview;
  const { axis } = rejected;
  if (!("dependsOn" in rejected)) {
    return (
      <Notice>
        <p>
          <AxisText axis={axis} /> is left out: {noDirectionReasons[rejected.reason]}.
        </p>
      </Notice>
    );
  }
  const isSurplus = rejected.reason === "more than k";
  const largerK = Math.min(dimensions, requestedAxes.length);
  // Replacing the axis with the largest weight keeps the basis well conditioned.
  const [{ axis: dominantAxis }] = rejected.dependsOn;
  function swapAxes(): void {
    const replaceAxis = (entry: Axis): Axis =>
      getAxisKey(entry) === getAxisKey(dominantAxis) ? axis : entry;
    setAxes(omitAxis(requestedAxes, axis).map(replaceAxis));
    plotAxes(overview.plotted.map((index) => replaceAxis(overview.axes[index])));
  }
  return (
    <Notice>
      <p>
        <AxisText axis={axis} /> is left out, because it is linearly dependent on the others. Its
        direction is <LinearCombination combination={rejected.dependsOn} />.
        {isSurplus && ` At k = ${k} a basis has only ${pluralize(k, "axis", "axes")}.`}
      </p>
      <button className="button small" onClick={swapAxes}>
        Use it instead of {truncateAxisName(dominantAxis, 120)}
      </button>
      {isSurplus && largerK > k && (
        <button className="button small" onClick={() => changeSettings({ k: largerK })}>
          Raise k to {largerK}
        </button>
      )}
    </Notice>
  );
}

function omitAxis(axes: Axis[], removed: Axis): Axis[] {
  return axes.filter((axis) => getAxisKey(axis) !== getAxisKey(removed));
}
