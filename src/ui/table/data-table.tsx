import type { ReactElement, ReactNode } from "react";
import type { Table } from "../../formats/export/csv.ts";
import { getErrorMessage, showNotification } from "../../state/notifications.ts";
import { downloadCsv } from "../download.ts";
import { Pager, usePage, type Page } from "./pager.tsx";

export interface Column<Row, SortKey extends string = never> {
  header: ReactNode;
  cell: (row: Row, index: number) => ReactNode;
  /** Aligns the column to the right, in tabular figures. */
  isNumeric?: boolean;
  className?: string;
  /** Makes the header a button that passes this key to `sorting.onSort`. */
  sortKey?: SortKey;
}

type CsvExport = { fileName: string; getTable: () => Table | Promise<Table> };

export interface DataTableProps<Row, SortKey extends string> {
  /** The first column heads the rows. A `false` entry is skipped, for conditional columns. */
  columns: (Column<Row, SortKey> | false | undefined)[];
  rows: readonly Row[];
  /** The accessible name, where no heading precedes the table. */
  label?: string;
  /** A visible title above the header row. */
  caption?: ReactNode;
  className?: string;
  getRowClassName?: (row: Row) => string | undefined;
  /** Leaves the header row to screen readers. */
  isHeaderHidden?: boolean;
  /** Lets the keyboard scroll a wide table that has no focusable cell. */
  isFocusable?: boolean;
  /** Pages `rows` here. The table returns to the first page when `resetKey` changes. */
  paging?: { pageSize: number; resetKey?: unknown };
  /** For `rows` that are already one page, selected by the worker. */
  page?: Page;
  /** The caller sorts, since the rows can be one page of many. */
  sorting?: { key: SortKey; isDescending: boolean; onSort: (key: SortKey) => void };
  /** Adds a "Save as CSV" button. The exported table can hold more than is displayed. */
  csv?: CsvExport;
  /** Further controls or remarks beside the pager. */
  footer?: ReactNode;
}

/** The table of every view, with optional paging, sorting and CSV export. */
export function DataTable<Row, SortKey extends string = never>(
  props: DataTableProps<Row, SortKey>,
): ReactElement {
  const { rows, paging, sorting, csv, footer, className = "" } = props;
  const columns = props.columns.filter((column) => column !== false && column !== undefined);
  const localPage = usePage(rows, paging?.pageSize ?? rows.length, paging?.resetKey);
  const page = props.page ?? localPage;
  const getClassName = (column: Column<Row, SortKey>): string | undefined =>
    [column.isNumeric && "number", column.className].filter(Boolean).join(" ") || undefined;
  const direction = sorting?.isDescending ? "descending" : "ascending";
  return (
    <>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <div className="data-table-viewport" tabIndex={props.isFocusable ? 0 : undefined}>
        <table className={`data-table ${className}`} aria-label={props.label}>
          {props.caption && <caption>{props.caption}</caption>}
          <thead className={props.isHeaderHidden ? "visually-hidden" : undefined}>
            <tr>
              {columns.map((column, columnIndex) => (
                <th
                  key={columnIndex}
                  scope="col"
                  className={getClassName(column)}
                  aria-sort={sorting && column.sortKey === sorting.key ? direction : undefined}
                >
                  {sorting && column.sortKey ? (
                    <button className="sort-button" onClick={() => sorting.onSort(column.sortKey!)}>
                      {column.header}
                    </button>
                  ) : (
                    column.header
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {localPage.items.map((row, rowIndex) => (
              <tr key={page.offset + rowIndex} className={props.getRowClassName?.(row)}>
                {columns.map((column, columnIndex) => {
                  const Cell = columnIndex === 0 ? "th" : "td";
                  return (
                    <Cell
                      key={columnIndex}
                      scope={columnIndex === 0 ? "row" : undefined}
                      className={getClassName(column)}
                    >
                      {column.cell(row, page.offset + rowIndex)}
                    </Cell>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(page.total > page.pageSize || csv || footer) && (
        <div className="row data-table-footer">
          <Pager {...page} />
          {csv && <SaveCsvButton {...csv} />}
          {footer}
        </div>
      )}
    </>
  );
}

export function SaveCsvButton({ fileName, getTable }: CsvExport): ReactElement {
  async function saveCsv(): Promise<void> {
    try {
      await downloadCsv(fileName, await getTable());
    } catch (error) {
      showNotification(`“${fileName}” could not be saved. ${getErrorMessage(error)}`);
    }
  }
  return (
    <button className="button small" onClick={() => void saveCsv()}>
      Save as CSV
    </button>
  );
}
