import { Fragment, type ReactElement, type SVGProps } from "react";
import {
  getAxisKey,
  getAxisName,
  type Axis,
  type NoDirectionReason,
} from "../../engine/methods/perspective/axis.ts";
import type { AxisCombination } from "../../engine/methods/perspective/perspective.ts";
import type { Item } from "../../state/schema.ts";
import { ItemLabel } from "../charts/item-label.tsx";
import { truncateToWidth } from "../charts/measure-text.ts";
import { pluralize, formatFixed, formatNumber } from "../format.ts";
import { Chip } from "./chips.tsx";
import { describeMissingDocument, noVectorReasons } from "../wording.ts";

/** In pixels. */
const MAX_NAME_WIDTH = 260;
const MAX_SUMMANDS = 4;

/** Each completes "It has no direction: …". */
export const noDirectionReasons: Record<NoDirectionReason, string> = {
  ...noVectorReasons,
  "not in the space": "the space no longer has it",
  cancels: "its components cancel out in the retained dimensions",
};

export function truncateAxisName(axis: Axis, width = MAX_NAME_WIDTH): string {
  const name = truncateToWidth(getAxisName(axis), width);
  return axis.kind === "text" && !name.endsWith("”") ? `${name}”` : name;
}

/** Returns the error message for a parsed axis that has no direction. */
export function describeInvalidAxis(parsed: {
  axis: Axis;
  noDirectionReason?: NoDirectionReason;
  missingId?: string;
}): string | undefined {
  const { axis, noDirectionReason: reason, missingId } = parsed;
  if (missingId !== undefined) return describeMissingDocument(missingId);
  return reason && `${truncateAxisName(axis)} cannot be an axis: ${noDirectionReasons[reason]}.`;
}

export function getAxisItem(axis: Axis): Item | undefined {
  return axis.kind === "term" || axis.kind === "document" ? axis : undefined;
}

export function getAxisColor({ kind }: Axis): string {
  return `var(--${kind === "text" ? "own" : kind === "term" || kind === "document" ? kind : "text"})`;
}

/** Formats `value` with two decimals, or more if the largest of `referenceValues` needs them. */
export function formatCoordinate(value: number, referenceValues: number[]): string {
  const maxMagnitude = Math.max(...referenceValues.map(Math.abs));
  const decimals = maxMagnitude > 1e-6 ? 1 - Math.floor(Math.log10(maxMagnitude)) : 2;
  return formatFixed(value, Math.max(2, decimals));
}

/** An axis name in HTML. Terms and documents are clickable. */
export function AxisText({ axis }: { axis: Axis }): ReactElement {
  if (axis.kind === "contrast") {
    return (
      <span>
        (<AxisText axis={axis.plus} /> − <AxisText axis={axis.minus} />)
      </span>
    );
  }
  const item = getAxisItem(axis);
  if (item) return <Chip item={item}>{truncateAxisName(axis)}</Chip>;
  return (
    <bdi className={axis.kind === "text" ? "own" : "group-name"} title={getAxisName(axis)}>
      {truncateAxisName(axis)}
    </bdi>
  );
}

interface AxisLabelProps extends Omit<SVGProps<SVGTextElement>, "children"> {
  axis: Axis;
  /** In pixels. */
  maxWidth: number;
}

/** An axis name in SVG. */
export function AxisLabel({ axis, maxWidth, ...textProps }: AxisLabelProps): ReactElement {
  const item = getAxisItem(axis);
  return item ? (
    <ItemLabel item={item} {...textProps}>
      {truncateAxisName(axis, maxWidth)}
    </ItemLabel>
  ) : (
    <text fill={getAxisColor(axis)} {...textProps}>
      {truncateAxisName(axis, maxWidth)}
    </text>
  );
}

/** Renders "0.80 war − 0.25 peace". A long sum is truncated to its largest coefficients. */
export function LinearCombination({ combination }: { combination: AxisCombination }): ReactElement {
  const weights = combination.map(({ weight }) => weight);
  const count = combination.length > MAX_SUMMANDS ? MAX_SUMMANDS - 2 : MAX_SUMMANDS;
  const minWeight = weights.map(Math.abs).sort((a, b) => b - a)[count - 1] ?? 0;
  const visible = combination.filter(({ weight }) => Math.abs(weight) >= minWeight).slice(0, count);
  return (
    <>
      {visible.map(({ axis, weight }, index) => {
        const number = formatCoordinate(weight, weights);
        const sign = number.startsWith("−") ? " − " : " + ";
        return (
          <Fragment key={getAxisKey(axis)}>
            {index > 0 && sign}
            <strong>{index > 0 ? number.replace("−", "") : number}</strong>&nbsp;
            <AxisText axis={axis} />
          </Fragment>
        );
      })}
      {visible.length < combination.length &&
        ` + ${pluralize(combination.length - visible.length, "smaller component")}`}
    </>
  );
}

export function formatDegrees(degrees: number): string {
  return `${degrees < 1 ? formatNumber(degrees, 1) : degrees > 179 ? formatFixed(degrees, 1) : Math.round(degrees)}°`;
}
