import { range } from "d3-array";
import { memo, type ReactElement } from "react";
import { formatNumber } from "../format.ts";
import { getDivergingColor } from "./heat-map.tsx";

interface MatrixImageProps {
  /** Indexed by row, then column. */
  cells: ArrayLike<number>[];
  maxMagnitude: number;
  width: number;
  height: number;
}

/** The number of color levels on each side of zero. */
const SHADE_COUNT = 16;

/** A matrix as colored cells without text. One path per shade keeps 100,000 cells fast in SVG. */
export const MatrixImage = memo(function MatrixImage(props: MatrixImageProps): ReactElement {
  const { cells, maxMagnitude, width, height } = props;
  const paths = new Map<number, string>();
  cells.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const shade = Math.round(SHADE_COUNT * Math.max(-1, Math.min(1, row[x] / maxMagnitude)));
      if (shade) paths.set(shade, `${paths.get(shade) ?? ""}M${x} ${y}h1v1h-1z`);
    }
  });
  return (
    <g aria-hidden>
      <rect width={width} height={height} fill="var(--surface-muted)" />
      <g
        transform={`scale(${width / cells[0].length} ${height / cells.length})`}
        shapeRendering="crispEdges"
      >
        {Array.from(paths, ([shade, path]) => (
          <path key={shade} d={path} fill={getDivergingColor(shade, SHADE_COUNT).fill} />
        ))}
      </g>
    </g>
  );
});

interface ColorLegendProps {
  /** The right edge and the vertical center, in pixels. */
  x: number;
  y: number;
  maxMagnitude: number;
  isSigned: boolean;
}

const LEGEND_WIDTH = 88;

/** The legend of the diverging scale, or of its positive half if `isSigned` is false. */
export function ColorLegend({ x, y, maxMagnitude, isSigned }: ColorLegendProps): ReactElement {
  const minValue = isSigned ? -maxMagnitude : 0;
  const steps = range(11).map((step) => minValue + ((maxMagnitude - minValue) * step) / 10);
  const [from, to] = [minValue, maxMagnitude].map((value) => formatNumber(value, 2));
  return (
    <g className="tick" transform={`translate(${x - LEGEND_WIDTH - 8 * to.length - 6} ${y - 5})`}>
      <text x={-5} y={9.5} textAnchor="end" aria-hidden>
        {from}
      </text>
      <MatrixImage cells={[steps]} maxMagnitude={maxMagnitude} width={LEGEND_WIDTH} height={10} />
      <text x={LEGEND_WIDTH + 5} y={9.5} aria-hidden>
        {to}
      </text>
    </g>
  );
}
