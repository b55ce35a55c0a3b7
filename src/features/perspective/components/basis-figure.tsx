import { easeCubicInOut, extent, range, sum, tickStep, timer } from "d3";
import { useEffect, useState, type ReactElement } from "react";
import { getAxisName, type Axis } from "../../../engine/methods/perspective/axis.ts";
import {
  interpolateBasis,
  type BasisChange,
  type InterpolatedBasis,
  type Vector2,
} from "../../../engine/methods/perspective/basis-change.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { prefersReducedMotion } from "../../../ui/motion.ts";
import { createSquareBox, placeLabels, type Box } from "../../../ui/scatter/place-labels.ts";
import { fitDomains, type Interval, type Size } from "../../../ui/scatter/viewport.ts";
import {
  AxisLabel,
  AxisText,
  formatCoordinate,
  getAxisColor,
  truncateAxisName,
} from "../../../ui/text/axis-text.tsx";
import { perspectiveState } from "../definition.ts";
import type { AxisProfile, PerspectiveOverview } from "../queries/overview.ts";

/** The time for which the latent basis is shown before the animation starts. */
const START_DELAY_MS = 700;
const DURATION_MS = 2400;

/** Hu et al.'s Figure 3. */
export function BasisFigure(props: PerspectiveOverview): ReactElement {
  const { change, subject, k } = props;
  if (change && subject) return <AnimatedBasisFigure {...props} {...{ change, subject }} />;
  return (
    <p className="muted no-grid">
      The change of basis is drawn as a grid, which needs two axes.{" "}
      {k === 1 ? "At k = 1 the space is a line." : "Add a second to see it."}
    </p>
  );
}

function AnimatedBasisFigure(
  props: PerspectiveOverview & { change: BasisChange; subject: AxisProfile },
): ReactElement {
  const { change, excerpt, axes, plotted, k } = props;
  const subject = props.subject.of;
  const named = plotted.map((index) => axes[index]);
  const [storedProgress = 1, setStoredProgress] = useStateField(perspectiveState.turn);
  const [liveProgress, setLiveProgress] = useState<number>();
  // 0 is the latent basis and 1 the named basis.
  const progress = liveProgress ?? storedProgress;
  const isPlaying = liveProgress !== undefined;
  const from = storedProgress === 1 ? 0 : storedProgress;

  useEffect(() => {
    if (!isPlaying) return undefined;
    const delay = storedProgress === 1 ? START_DELAY_MS : 0;
    const animation = timer((elapsed) => {
      const fraction = Math.max(0, elapsed - delay) / (DURATION_MS * (1 - from));
      if (fraction < 1) return setLiveProgress(from + (1 - from) * easeCubicInOut(fraction));
      setLiveProgress(undefined);
      setStoredProgress(undefined);
    });
    return () => animation.stop();
  }, [isPlaying, from, storedProgress, setStoredProgress]);

  function seekTo(target: number): void {
    setLiveProgress(undefined);
    setStoredProgress(target === 1 ? undefined : Number(target.toFixed(2)));
  }
  // With `prefers-reduced-motion`, it jumps to the other end.
  function togglePlayback(): void {
    if (isPlaying) seekTo(liveProgress);
    else if (prefersReducedMotion()) seekTo(storedProgress === 1 ? 0 : 1);
    else setLiveProgress(from);
  }

  const [xDimension, yDimension] = change.plane.map((x) => x + 1);
  return (
    <Figure
      title="Change of basis"
      subtitle={k === 2 ? "the whole space" : `dimensions ${xDimension} and ${yDimension}`}
      table={{
        columns: ["vector", `dimension ${xDimension}`, `dimension ${yDimension}`, "coordinate"],
        rows: [
          [getAxisName(subject), ...change.vector, undefined],
          ...named.map((axis, j) => [
            `axis ${getAxisName(axis)}`,
            ...change.axes[j],
            change.coordinates[j],
          ]),
          ["residual", ...change.residual, undefined],
        ],
      }}
      footer={
        <>
          <div className="basis-controls">
            <button className="button primary" onClick={togglePlayback}>
              {isPlaying ? "Pause" : "Play"}
            </button>
            <span className="muted">Latent</span>
            <input
              type="range"
              aria-label="From the latent axes to the named ones"
              min={0}
              max={1}
              step={0.01}
              value={progress}
              onChange={({ target }) => seekTo(target.valueAsNumber)}
            />
            <span className="muted">Named</span>
          </div>
          {excerpt && (
            <p className="basis-subject">
              <AxisText axis={subject} /> <bdi>{excerpt}</bdi>
            </p>
          )}
          <p className="muted">
            The basis changes while the vector stays fixed.{" "}
            {k > 2
              ? `This is a projection of ${k} dimensions onto two. The dotted residual comes from the other basis vectors.`
              : "Select a term or document to show its vector."}
          </p>
        </>
      }
    >
      {(width) => (
        <BasisPlot {...{ change, named, subject, progress, width }} hasResidual={k > 2} />
      )}
    </Figure>
  );
}

interface BasisPlotProps {
  change: BasisChange;
  named: Axis[];
  subject: Axis;
  progress: number;
  hasResidual: boolean;
  width: number;
}

const HEIGHT = 400;
const MARGIN = { top: 40, right: 12, bottom: 44, left: 62 };
/** The colors of the first and second basis vectors. */
const COLORS = ["var(--positive)", "var(--negative)"];
const MAX_LABEL_WIDTH = 170;

function BasisPlot(props: BasisPlotProps): ReactElement {
  const { change, named, subject, progress, width } = props;
  const { top, right, bottom, left } = MARGIN;
  const size = { width: Math.max(1, width - left - right), height: HEIGHT - top - bottom };
  const [xDomain, yDomain] = fitDomains(computeExtents(change), size, true);
  const pixelsPerUnit = size.width / (xDomain[1] - xDomain[0]);
  const toPixel = ([x, y]: Vector2): Vector2 => [
    (x - xDomain[0]) * pixelsPerUnit,
    (yDomain[1] - y) * pixelsPerUnit,
  ];
  const basis = interpolateBasis(change, progress);
  // One grid step serves the whole animation, though a projected axis can be very short.
  const meanLength = Math.sqrt(Math.min(...change.axes.map((axis) => Math.hypot(...axis))));
  const step = tickStep(0, size.height / pixelsPerUnit / meanLength, 7);
  const radius = Math.hypot(size.width, size.height) / pixelsPerUnit;
  const [origin, corner, combination, tip] = [...getComponentPath(basis), change.vector].map(
    toPixel,
  );
  const ends = basis.axes.map((axis) => intersectFrame(origin, axis, size));
  const isNamed = progress === 1;
  const labels = placeLabels(
    [
      {
        position: tip,
        axis: subject,
        text: truncateAxisName(subject, MAX_LABEL_WIDTH),
        color: getAxisColor(subject),
      },
      ...ends.map((position, j) => ({
        position,
        axis: isNamed ? named[j] : undefined,
        text: isNamed
          ? truncateAxisName(named[j], MAX_LABEL_WIDTH)
          : progress > 0
            ? "uv"[j]
            : `dimension ${basis.sourceDimensions[j] + 1}`,
        color: COLORS[j],
      })),
    ].map((label) => ({
      ...label,
      width: measureTextWidth(label.text, 13, 700),
      canDisplace: true,
      spacing: 3,
    })),
    [
      ...ends.flatMap((end) => sampleSegmentBoxes(origin, end)),
      ...sampleSegmentBoxes(origin, tip),
      ...sampleSegmentBoxes(corner, combination),
    ],
    size,
  );

  return (
    <Plot
      width={width}
      height={HEIGHT}
      margin={MARGIN}
      x={{ title: `dimension ${change.plane[0] + 1}`, domain: xDomain }}
      y={{ title: `dimension ${change.plane[1] + 1}`, domain: yDomain }}
    >
      {() => (
        <>
          <BasisEquation {...props} basis={basis} />
          <svg x={left} y={top} {...size} strokeLinecap="round">
            <rect {...size} fill="var(--surface)" stroke="var(--line)" strokeWidth={2} />
            <path
              d={`M0 ${origin[1]}H${size.width}M${origin[0]} 0V${size.height}`}
              stroke="var(--line-strong)"
            />
            {basis.axes.map((axis, j) => (
              <g key={j} stroke={COLORS[j]} fill={COLORS[j]}>
                <path
                  d={computeGridLines(axis, basis.axes[1 - j], step, radius)
                    .map(([a, b]) => formatSegment(toPixel(a), toPixel(b)))
                    .join("")}
                  strokeOpacity={0.3}
                />
                <Arrow from={origin} to={ends[j]} weight={1.25} />
              </g>
            ))}
            <path d={formatSegment(origin, corner)} stroke={COLORS[0]} strokeWidth={4.5} />
            <path d={formatSegment(corner, combination)} stroke={COLORS[1]} strokeWidth={4.5} />
            <path
              d={formatSegment(combination, tip)}
              stroke="var(--muted)"
              strokeWidth={2.5}
              strokeDasharray="0.1 5"
            />
            <g stroke={getAxisColor(subject)} fill={getAxisColor(subject)}>
              <Arrow from={origin} to={tip} weight={3} />
            </g>
            {labels.map(({ axis, text, color, box }, index) => {
              const textProps = {
                className: "halo",
                x: box.left,
                y: box.top + box.height - 3,
                fontWeight: 700,
                fill: color,
              };
              return axis ? (
                <AxisLabel key={index} axis={axis} maxWidth={MAX_LABEL_WIDTH} {...textProps} />
              ) : (
                <text key={index} {...textProps}>
                  {text}
                </text>
              );
            })}
          </svg>
        </>
      )}
    </Plot>
  );
}

/** Hu et al.'s Eq. 14 in the interpolated basis. */
function BasisEquation(props: BasisPlotProps & { basis: InterpolatedBasis }): ReactElement {
  const { named, subject, progress, hasResidual, width, basis } = props;
  // In pixels at the 13 px font size that labels are measured in.
  const getAvailableWidth = (line: number): number => (line - (hasResidual ? 180 : 110)) / 1.15;
  const requiredWidth = sum([subject, ...named], (axis) =>
    measureTextWidth(truncateAxisName(axis)),
  );
  const isOneLine = requiredWidth <= getAvailableWidth(width);
  const maxWidth = isOneLine ? width : getAvailableWidth(width) / 2;
  function getBasisName(j: number): string {
    if (progress === 0) return `dim. ${basis.sourceDimensions[j] + 1}`;
    if (progress !== 1) return "uv"[j];
    const name = truncateAxisName(named[j], maxWidth);
    return named[j].kind === "contrast" ? `(${name})` : name;
  }
  const [firstCoordinate, secondCoordinate] = basis.coordinates.map((value) =>
    formatCoordinate(value, basis.coordinates),
  );
  return (
    <text
      x={width / 2}
      y={isOneLine ? 24 : 13}
      textAnchor="middle"
      fontSize={14}
      fontWeight={600}
      className="number"
    >
      <tspan fill={getAxisColor(subject)}>{truncateAxisName(subject, 0.8 * width)}</tspan> ={" "}
      <tspan fill={COLORS[0]} {...(!isOneLine && { x: width / 2, dy: 17 })}>
        {firstCoordinate} {getBasisName(0)}
      </tspan>
      {secondCoordinate.startsWith("−") ? " − " : " + "}
      <tspan fill={COLORS[1]}>
        {secondCoordinate.replace("−", "")} {getBasisName(1)}
      </tspan>
      {hasResidual && <tspan fill="var(--muted)"> + residual</tspan>}
    </text>
  );
}

function Arrow(props: { from: Vector2; to: Vector2; weight: number }): ReactElement | null {
  const { from, to, weight } = props;
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const head = Math.min(length, 7 + 2 * weight);
  return (
    <g transform={`translate(${from.join()}) rotate(${degrees})`}>
      <path d={`M0 0H${length - head}`} strokeWidth={weight} />
      <path d={`M${length} 0l${-head} ${0.45 * head}v${-0.9 * head}z`} stroke="none" />
    </g>
  );
}

const MAX_GRID_LINE_COUNT = 60;

function formatSegment(from: Vector2, to: Vector2): string {
  return `M${from.join()}L${to.join()}`;
}

function translatePoint(from: Vector2, direction: Vector2, distance: number): Vector2 {
  return [from[0] + distance * direction[0], from[1] + distance * direction[1]];
}

/** Returns the polyline from the origin along the first axis, then along the second. */
function getComponentPath({ axes, coordinates }: InterpolatedBasis): Vector2[] {
  const corner = translatePoint([0, 0], axes[0], coordinates[0]);
  return [[0, 0], corner, translatePoint(corner, axes[1], coordinates[1])];
}

/** Returns the x and y extents over the whole animation, so that the domains stay fixed. */
function computeExtents(change: BasisChange): Interval[] {
  const pathPoints = range(11).flatMap((tenth) =>
    getComponentPath(interpolateBasis(change, tenth / 10)),
  );
  const longest = Math.max(...pathPoints.map((point) => Math.hypot(...point)));
  // A vector orthogonal to the plane projects to rounding error, which must not be magnified.
  const length = longest < 1e-6 ? 1 : longest;
  const axisTips = change.axes.map((axis) =>
    translatePoint([0, 0], axis, (0.4 * length) / Math.hypot(...axis)),
  );
  const points = [change.vector, ...pathPoints, ...axisTips];
  return [0, 1].map((x) => extent(points, (point) => point[x]) as Interval);
}

/**
 * Returns lines parallel to `along`, at multiples of `step` × `other`, within `radius` of the
 * origin.
 */
function computeGridLines(
  along: Vector2,
  other: Vector2,
  step: number,
  radius: number,
): Vector2[][] {
  const length = Math.hypot(...along);
  const gap = (step * Math.abs(along[0] * other[1] - along[1] * other[0])) / length;
  // Nearly parallel axes would give too many lines, so only every `stride`th is drawn.
  const stride = Math.ceil(radius / gap / MAX_GRID_LINE_COUNT);
  const count = Math.ceil(radius / gap / stride);
  return range(-count, count + 1).map((index) => {
    const normal: Vector2 = [-along[1] / length, along[0] / length];
    const foot = translatePoint([0, 0], normal, index * stride * gap);
    return [-radius, radius].map((distance) => translatePoint(foot, along, distance / length));
  });
}

/** Returns the pixel at which a ray from `origin` comes within 6 px of the frame. */
function intersectFrame(origin: Vector2, [x, y]: Vector2, { width, height }: Size): Vector2 {
  const getDistanceToEdge = (from: number, component: number, length: number): number =>
    ((component > 0 ? length - from : from) - 6) / Math.abs(component);
  const xDistance = getDistanceToEdge(origin[0], x, width);
  const yDistance = getDistanceToEdge(origin[1], -y, height);
  return translatePoint(origin, [x, -y], Math.min(xDistance, yDistance));
}

function sampleSegmentBoxes(from: Vector2, to: Vector2): Box[] {
  const direction: Vector2 = [to[0] - from[0], to[1] - from[1]];
  return range(31).map((index) => createSquareBox(translatePoint(from, direction, index / 30), 3));
}
