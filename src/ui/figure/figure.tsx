import { useId, useMemo, useRef, useState, memo, type ReactElement, type ReactNode } from "react";
import type { Table } from "../../formats/export/csv.ts";
import { MenuItem, Popover } from "../controls/popover.tsx";
import { formatFixed } from "../format.ts";
import { useWidth } from "../use-width.ts";
import { describeTable } from "./describe-table.ts";
import type { FigureFormat } from "./save-figure.ts";
import "./figure.css";

interface FigureProps {
  title: string;
  /** Displayed after the title: how to read the figure, or which subset it shows. */
  subtitle?: string;
  /** An interaction hint, such as "drag to set k". Unlike `subtitle`, it is not exported. */
  hint?: string;
  /** The plotted data, for screen readers and for CSV export. */
  table: Table;
  /** Replaces `table` in the CSV export, if the figure shows only a subset. */
  getFullTable?: () => Promise<Table>;
  /** Controls or remarks below the plot. They are not exported. */
  footer?: ReactNode;
  /** Renders the plot and its legend as `svg` and `canvas` elements. `width` is in pixels. */
  children: (width: number) => ReactNode;
}

const formats: FigureFormat[] = ["svg", "png", "csv"];

export function Figure(props: FigureProps): ReactElement {
  const { title, subtitle, hint, table, getFullTable, footer, children } = props;
  const [measureRef, width] = useWidth();
  const plot = useRef<HTMLDivElement>(null);
  const [errorMessage, setErrorMessage] = useState<string>();
  const [isTableVisible, setTableVisible] = useState(false);
  const descriptionId = useId();
  const description = useMemo(() => describeTable(table), [table]);

  async function handleSave(format: FigureFormat): Promise<void> {
    setErrorMessage(undefined);
    try {
      const { saveFigure } = await import("./save-figure.ts");
      const getTable = getFullTable ?? (() => Promise.resolve(table));
      await saveFigure(format, { title, subtitle, plot: plot.current!, getTable });
    } catch (error) {
      setErrorMessage((error as Error).message);
    }
  }

  return (
    <figure className="figure card" aria-label={title} aria-describedby={descriptionId}>
      <figcaption>
        <h2>
          {title}
          {(subtitle || hint) && (
            <span className="muted"> · {[subtitle, hint].filter(Boolean).join("; ")}</span>
          )}
        </h2>
        <Popover label="Save ▾" name={`Save “${title}”`} buttonClass="small quiet">
          {formats.map((format) => (
            <MenuItem key={format} onSelect={() => void handleSave(format)}>
              {format.toUpperCase()}
            </MenuItem>
          ))}
          <hr />
          <MenuItem onSelect={() => setTableVisible(!isTableVisible)}>
            {isTableVisible ? "Hide" : "Show"} the numbers
          </MenuItem>
        </Popover>
      </figcaption>
      {errorMessage && <p role="alert">It could not be saved. {errorMessage}</p>}
      <div ref={measureRef}>
        <div ref={plot} className="figure-plot">
          {width > 0 && children(width)}
        </div>
      </div>
      {footer && <div className="figure-footer">{footer}</div>}
      <p id={descriptionId} hidden>
        {description}
      </p>
      <FigureTable title={title} table={table} isVisible={isTableVisible} />
    </figure>
  );
}

const MAX_ROWS = 40;
const MAX_COLUMNS = 14;

interface FigureTableProps {
  title: string;
  table: Table;
  /** If false, the table is exposed only to screen readers. */
  isVisible: boolean;
}

/** A figure's data as a table. The first column holds the row headers. */
const FigureTable = memo(function FigureTable(props: FigureTableProps): ReactElement {
  const { title, table, isVisible } = props;
  const columns = table.columns.slice(0, MAX_COLUMNS);
  const rows = table.rows.slice(0, MAX_ROWS);
  const isTruncated = rows.length < table.rows.length || columns.length < table.columns.length;
  const truncationNote = `: the first ${rows.length} rows and ${columns.length} columns. Save as CSV for all.`;
  return (
    <div
      className={isVisible ? "figure-table" : "visually-hidden"}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll it
      tabIndex={isVisible ? 0 : undefined}
    >
      <table className={isVisible ? "data-table number" : undefined}>
        <caption>{isTruncated ? title + truncationNote : title}</caption>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.slice(0, MAX_COLUMNS).map((cell, column) => {
                const isDecimal = typeof cell === "number" && !Number.isInteger(cell);
                const text = isDecimal ? formatFixed(cell, 4) : cell;
                return column === 0 ? (
                  <th key={column} scope="row">
                    {text}
                  </th>
                ) : (
                  <td key={column}>{text}</td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
});
