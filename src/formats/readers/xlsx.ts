import readWorkbook, { type Sheet } from "read-excel-file/universal";
import { InputError, type Remedy } from "../../engine/input-error.ts";
import { limits } from "../limits.ts";
import type { FileOptions } from "../read-options.ts";
import type { FileContent, ParseContext } from "../parse-context.ts";
import { readGrid } from "../table/read-grid.ts";
import { checkOfficeFile } from "./zip.ts";

/** Reads one sheet: the chosen one, or the one with the most text. */
export async function readXlsx(bytes: Uint8Array, context: ParseContext): Promise<FileContent> {
  checkOfficeFile(bytes, limits.excelXmlBytes);
  const workbook = await readWorkbook(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  const sheets = workbook.map(({ sheet }) => sheet);
  const lengths = workbook.map(getTextLength);
  const { sheet = sheets[lengths.indexOf(Math.max(...lengths))] } = context.options;
  if (!sheets.includes(sheet)) {
    throw new InputError(`It has no sheet “${sheet}”.`, sheets.map(suggestSheet));
  }
  for (const other of sheets.filter((name, index) => name !== sheet && lengths[index] > 0)) {
    const message = `The sheet “${other}” is not read.`;
    context.addDiagnostic({ kind: "skipped", message, remedies: [suggestSheet(other)] });
  }
  const rows = workbook[sheets.indexOf(sheet)].data.map((cells, index) => ({
    cells: cells.map(formatCell),
    line: index + 1,
  }));
  const content = readGrid(rows, context);
  return { ...content, sheets, options: { ...content.options, sheet } };
}

function suggestSheet(sheet: string): Remedy<FileOptions> {
  return { label: `Read the sheet “${sheet}”`, change: { sheet } };
}

function getTextLength({ data }: Sheet): number {
  let length = 0;
  for (const cells of data) {
    for (const cell of cells)
      length += typeof cell === "string" ? cell.length : cell === null ? 0 : 1;
  }
  return length;
}

function formatCell(cell: unknown): string {
  if (typeof cell === "string") return cell.replace(/\r\n?/g, "\n");
  // Excel shows 15 digits, and keeps the rounding error of a formula beyond them.
  if (typeof cell === "number")
    return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (!(cell instanceof Date)) return "";
  const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000);
  return (rounded.toJSON() ?? "").replace(/(?:T00:00:00)?\.000Z$/, "").replace("T", " ");
}
