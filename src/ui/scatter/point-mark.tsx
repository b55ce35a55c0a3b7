import type { ReactElement } from "react";
import type { Item } from "../../state/schema.ts";
import type { Position } from "./viewport.ts";

/** "own" is the user's text. Each kind is also the name of a CSS color property. */
export type MarkKind = Item["kind"] | "own";

const SHAPES: Record<MarkKind, string> = {
  term: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  document: "M-5-5h10v10h-10z",
  own: "M0-7.5 7.5 0 0 7.5-7.5 0z",
};

interface PointMarkProps {
  kind: MarkKind;
  position: Position;
  isSmall?: boolean;
  /** Overrides the color of `kind`. */
  color?: string;
  /** Adds a dark outline, for contrast in a multicolored layer. */
  isOutlined?: boolean;
}

/** Terms are discs, documents squares and the user's own text a diamond. */
export function PointMark(props: PointMarkProps): ReactElement {
  const { kind, position, isSmall, color, isOutlined } = props;
  const [x, y] = position;
  return (
    <path
      d={SHAPES[kind]}
      transform={`translate(${x.toFixed(1)} ${y.toFixed(1)})${isSmall ? " scale(0.7)" : ""}`}
      fill={color ?? `var(--${kind})`}
      stroke={`var(--${isOutlined ? "text" : "surface"})`}
    />
  );
}
