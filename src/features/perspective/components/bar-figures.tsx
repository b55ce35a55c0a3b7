import { max, scaleLinear } from "d3";
import type { ReactElement } from "react";
import { getAxisKey, getAxisName, type Axis } from "../../../engine/methods/perspective/axis.ts";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import type { Scale } from "../../../ui/charts/plot.tsx";
import { TextArea } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatPercent } from "../../../ui/format.ts";
import {
  AxisLabel,
  formatCoordinate,
  noDirectionReasons,
  truncateAxisName,
} from "../../../ui/text/axis-text.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { describeMissingDocument } from "../../../ui/wording.ts";
import type { PerspectiveOverview } from "../queries/overview.ts";

const PROFILE_ROW_HEIGHT = 28;

export function ProfileFigure(
  props: PerspectiveOverview & { text: string; onTextChange: (text: string) => void },
): ReactElement {
  const { axes, input, text, onTextChange } = props;
  const { profile, noDirectionReason, missingId } = input;
  return (
    <Figure
      title="Profile of a text"
      subtitle={profile && `${formatPercent(profile.share)} in the span`}
      table={{
        columns: ["axis", "coordinate"],
        rows: axes.map((axis, index) => [getAxisName(axis), profile?.coordinates[index]]),
      }}
      footer={
        <>
          <TextArea
            label="Text to profile"
            placeholder="Type any text, or @ and a document’s id"
            rows={3}
            value={text}
            onChange={onTextChange}
          />
          <p>
            {missingId === undefined
              ? noDirectionReason &&
                input.text.trim() &&
                `No profile: ${noDirectionReasons[noDirectionReason]}. `
              : describeMissingDocument(missingId)}
            <IgnoredWords marked={input.marked} />
          </p>
        </>
      }
    >
      {(width) => <ProfileBars {...{ axes, width }} coordinates={profile?.coordinates ?? []} />}
    </Figure>
  );
}

function ProfileBars(props: { axes: Axis[]; coordinates: number[]; width: number }): ReactElement {
  const { axes, coordinates, width } = props;
  const maxWidth = Math.min(
    0.4 * width,
    max(axes, (axis) => measureTextWidth(getAxisName(axis), 13, 700))!,
  );
  // The minimum extent keeps rounding error from filling the chart.
  const domain = [Math.min(0, ...coordinates), Math.max(1e-4, ...coordinates)];
  const scale = scaleLinear(domain, [maxWidth + 12, width - 52]);
  const height = axes.length * PROFILE_ROW_HEIGHT;
  return (
    <svg width={width} height={height + 22}>
      {axes.map((axis, index) => {
        const y = (index + 0.5) * PROFILE_ROW_HEIGHT;
        const value = coordinates.at(index);
        return (
          <g key={getAxisKey(axis)}>
            <AxisLabel axis={axis} maxWidth={maxWidth} x={0} y={y + 4.5} />
            <SignedBar
              {...{ value, scale, y }}
              text={value === undefined ? "" : formatCoordinate(value, coordinates)}
              color="own"
            />
          </g>
        );
      })}
      <text className="tick" x={(maxWidth + width) / 2} y={height + 16} textAnchor="middle">
        coordinate
      </text>
    </svg>
  );
}

/** `name` is the column name in the CSV. */
const MEASURES = [
  { key: "before", name: "before", label: "latent basis", color: "muted" },
  { key: "after", name: "new coordinates", label: "new coordinates", color: "positive" },
  { key: "named", name: "named ones alone", label: "named axes only", color: "positive" },
  { key: "restored", name: "with the metric BᵀB", label: "with the metric BᵀB", color: "muted" },
] as const;
const COSINE_ROW_HEIGHT = 20;
const MAX_LABEL_WIDTH = 135;

export function CosinesFigure({ pairs, axes, k }: PerspectiveOverview): ReactElement {
  const measures = MEASURES.filter(({ key }) => key !== "named" || axes.length < k);
  const values = pairs.flatMap((pair) => measures.map(({ key }) => pair[key] ?? 0));
  const pairHeight = (measures.length + 1) * COSINE_ROW_HEIGHT + 10;
  return (
    <Figure
      title="Cosines"
      subtitle="in each basis"
      table={{
        columns: ["pair", ...measures.map(({ name }) => name)],
        rows: pairs.map((pair) => [
          pair.of.map(getAxisName).join(" and "),
          ...measures.map(({ key }) => pair[key]),
        ]),
      }}
      footer={
        <p className="muted">
          The cosine of the new coordinates treats the axes as orthogonal. The metric BᵀB corrects
          for their angles. Shift-click two items to compare them.
        </p>
      }
    >
      {(width) => {
        const minValue = Math.min(...values) < -0.005 ? Math.min(...values) : 0;
        const scale = scaleLinear([minValue, 1], [MAX_LABEL_WIDTH, width - 44]);
        return (
          <svg width={width} height={pairs.length * pairHeight}>
            {pairs.map((pair, index) => {
              const maxWidth = (width - 40) / 2.2;
              const firstWidth = measureTextWidth(truncateAxisName(pair.of[0], maxWidth), 13, 700);
              const remainingWidth = (width - firstWidth - 40) / 1.1;
              return (
                <g key={index} transform={`translate(0 ${index * pairHeight})`}>
                  <AxisLabel axis={pair.of[0]} maxWidth={maxWidth} x={0} y={15} fontWeight={700} />
                  <text x={firstWidth + 4} y={15}>
                    and
                  </text>
                  <AxisLabel
                    axis={pair.of[1]}
                    maxWidth={remainingWidth}
                    x={firstWidth + 31}
                    y={15}
                    fontWeight={700}
                  />
                  {measures.map(({ key, label, color }, row) => {
                    const y = (row + 1.6) * COSINE_ROW_HEIGHT;
                    const value = pair[key];
                    return (
                      <g key={key}>
                        <text className="tick" y={y} dy="0.35em">
                          {label}
                        </text>
                        <SignedBar {...{ value, scale, y, color }} text={formatCosine(value)} />
                      </g>
                    );
                  })}
                </g>
              );
            })}
          </svg>
        );
      }}
    </Figure>
  );
}

interface SignedBarProps {
  value: number | undefined;
  text: string;
  scale: Scale;
  /** The vertical center, in pixels. */
  y: number;
  /** The name of a CSS custom property. */
  color: string;
}

const BAR_HEIGHT = 14;

/** A bar from zero to `value`, with `text` to its right. */
function SignedBar({ value = 0, text, scale, y, color }: SignedBarProps): ReactElement {
  const [from, to] = [scale(Math.min(0, value)), scale(Math.max(0, value))];
  // Rounding in the scale can put a tiny value on the wrong side of zero.
  const width = Math.abs(to - from);
  const fill = `var(--${color})`;
  return (
    <g transform={`translate(0 ${y})`}>
      <rect x={from} y={-BAR_HEIGHT / 2} width={width} height={BAR_HEIGHT} rx={2} fill={fill} />
      <path d={`M${scale(0)} -10v20`} stroke="var(--muted)" />
      <text className="number" x={to + 6} dy="0.35em">
        {text}
      </text>
    </g>
  );
}
