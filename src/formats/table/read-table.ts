import { countWords } from "../../engine/text/passages.ts";
import { checkColumnCount } from "../limits.ts";
import { PREVIEW_ROWS, createPreview, truncateText } from "../parse-context.ts";
import type { FileContent, Entry, ParseContext } from "../parse-context.ts";
import { resolveColumnRoles } from "./columns.ts";
import { getCellText, getRowWidth, type Row, type ParsedTable } from "./table.ts";
import { formatQuantity } from "../utilities.ts";

/** Reads one entry per row. */
export function readTable(
  table: ParsedTable,
  { options, addDiagnostic }: ParseContext,
): FileContent {
  const { columns, separator } = table;
  if (table.rows.length === 0) return { kind: "rows", entries: [], options: {}, columns };
  checkColumnCount(columns.length);
  const roles = resolveColumnRoles(table, options);
  const textIndices = roles.textColumns.map((name) => columns.indexOf(name));
  const metadataIndices = roles.metadataColumns.map((name) => columns.indexOf(name));
  const idIndex = roles.idColumn === null ? undefined : columns.indexOf(roles.idColumn);

  const rows = table.rows.map((row) => {
    if (separator === undefined) return row;
    const cells = repairCells(row, columns.length, textIndices[0], separator);
    if (!cells) return row;
    addDiagnostic({
      kind: "irregular",
      line: row.line,
      message: `The row has ${formatQuantity(row.cells.length, "cell")}, not ${columns.length}. Its text is read as “${truncateText(cells[textIndices[0]])}”.`,
    });
    return { ...row, cells };
  });

  const entries = rows.map((row): Entry => ({
    id: idIndex === undefined ? undefined : getCellText(row, idIndex),
    text: textIndices
      .map((column) => getCellText(row, column))
      .filter(Boolean)
      .join("\n\n"),
    fields: metadataIndices.map((column) => [columns[column], getCellText(row, column)]),
    line: row.line,
  }));
  const preview = rows
    .slice(0, PREVIEW_ROWS)
    .map((row) => createPreview(columns.map((_, column) => getCellText(row, column))));
  return { kind: "rows", entries, options: roles, columns, preview };
}

/** Rearranges a row of the wrong width so that no text is lost. Undefined if it is valid. */
function repairCells(
  row: Row,
  width: number,
  textColumn: number,
  separator: string,
): string[] | undefined {
  const { cells } = row;
  if (cells.length <= textColumn) {
    if (cells.every((cell) => countWords(cell) < 2)) return undefined;
    return [...Array<string>(textColumn).fill(""), cells.join(separator)];
  }
  if (cells.length <= width || getRowWidth(row) <= width) return undefined;

  // A comma followed by a space is punctuation in an unquoted cell.
  const joined: string[] = [];
  for (const cell of cells) {
    if (cell.startsWith(" ") && joined.length > 0) joined[joined.length - 1] += separator + cell;
    else joined.push(cell);
  }
  if (joined.length === width) return joined;
  const textEnd = textColumn + 1 + cells.length - width;
  const text = cells.slice(textColumn, textEnd).join(separator);
  return [...cells.slice(0, textColumn), text, ...cells.slice(textEnd)];
}
