import type { Table } from "../formats/export/csv.ts";

/** Starts a browser download of `content` as the file `name`. */
export function downloadFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** "The three factors" becomes "the-three-factors". */
export function toFileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.join("-") ?? "lsa";
}

/** Downloads `table` as CSV. The writer is imported lazily. */
export async function downloadCsv(name: string, table: Table): Promise<void> {
  const { toCsv } = await import("../formats/export/csv.ts");
  downloadFile(name, new Blob([toCsv(table)], { type: "text/csv" }));
}
