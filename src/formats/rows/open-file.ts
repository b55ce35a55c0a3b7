import { InputError } from "../../engine/input-error.ts";
import { getFormat } from "../file-types.ts";
import { listFiles, type InputFile } from "../corpus/list-files.ts";
import { formatMegabytes, checkLength, viewInputLimits } from "../limits.ts";
import type { FileOptions } from "../read-options.ts";
import { decodeText } from "../readers/decode.ts";
import type { Diagnostic } from "../parse-context.ts";
import { getTableRows, readContent, toTsv } from "./cells.ts";

export interface OpenedFile {
  text: string;
  /** Skipped content, such as another sheet. */
  notes: Diagnostic[];
}

const PLAIN_TEXT_FORMATS = new Set(["text", "csv", "tsv", "json", "jsonl"]);

/**
 * Converts `file` to the equivalent pasted text, so that both share one parser. With `prose`, a
 * table yields only its text column, one paragraph per row.
 */
export async function openFile(
  file: InputFile,
  { prose = false, ...options }: FileOptions & { prose?: boolean } = {},
): Promise<OpenedFile> {
  checkFileSize(file.bytes.length);
  if (getFormat(file.name) === "zip") throw new InputError("It is a zip. Choose a file inside it.");
  const [{ format, diagnostics: skipped }] = await listFiles([file]);
  if (!format) throw new InputError(skipped[0].message);
  if (file.bytes.length === 0) throw new InputError("It is empty.");

  let text: string;
  let notes: Diagnostic[] = [];
  if (format === "text" || (PLAIN_TEXT_FORMATS.has(format) && !prose)) {
    text = decodeText(file.bytes, options.encoding).text;
  } else {
    const asCells = format === "xlsx" && !prose;
    const readOptions = asCells ? { ...options, layout: "table" as const, headerRow: 0 } : options;
    const { content, diagnostics } = await readContent(format, file.bytes, readOptions);
    notes = diagnostics;
    if (asCells) {
      // Set one text column, because similar unnamed columns would otherwise be joined.
      const roles = { textColumns: content.columns?.slice(0, 1) ?? [], idColumn: null };
      const sheet = await readContent(format, file.bytes, { ...readOptions, ...roles });
      text = toTsv(getTableRows(sheet.content).map(({ cells }) => cells));
    } else {
      text = content.entries.map((entry) => entry.text).join("\n\n");
    }
  }
  if (!text.trim()) throw new InputError("It holds no text.");
  checkLength(text);
  return { text, notes };
}

export function checkFileSize(bytes: number): void {
  if (bytes <= viewInputLimits.fileBytes) return;
  throw new InputError(
    `It has ${formatMegabytes(bytes)}, and the limit is ${formatMegabytes(viewInputLimits.fileBytes)}.`,
  );
}
