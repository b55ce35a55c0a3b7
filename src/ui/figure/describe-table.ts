import { greatest, least } from "d3";
import type { Table } from "../../formats/export/csv.ts";
import { pluralize, formatNumber } from "../format.ts";

const MAX_DESCRIBED_COLUMNS = 3;

/** The accessible description of a figure: the minimum and maximum of its first numeric columns. */
export function describeTable({ columns, rows }: Table): string {
  const ranges: string[] = [];
  for (let column = 1; column < columns.length && ranges.length < MAX_DESCRIBED_COLUMNS; column++) {
    const numericRows = rows.filter((row) => Number.isFinite(row[column]));
    if (numericRows.length === 0) continue;
    const getValue = (row: (typeof rows)[number]): number => row[column] as number;
    const extremes = [least(numericRows, getValue)!, greatest(numericRows, getValue)!];
    const [low, high] = extremes.map((row) => formatNumber(getValue(row)));
    const [lowLabel, highLabel] = extremes.map(([name]) =>
      typeof name === "number" ? `${columns[0]} ${formatNumber(name)}` : name,
    );
    const range =
      low === high ? `is ${low}` : `runs from ${low} (${lowLabel}) to ${high} (${highLabel})`;
    ranges.push(`${columns[column]} ${range}`);
  }
  return `${pluralize(rows.length, "row")}${ranges.length > 0 ? ": " : ""}${ranges.join("; ")}.`;
}
