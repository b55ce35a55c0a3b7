import { InputError } from "../../engine/input-error.ts";
import { joinSegments } from "../../engine/methods/languages/segments.ts";
import type { CorpusDocument } from "../../engine/text/document.ts";
import { getLanguageName } from "./language-names.ts";

/** Parses a table of translations. The header of `text` must name at least two of `languages`. */
export async function readTestPairs(text: string, languages: string[]): Promise<CorpusDocument[]> {
  const { readRows } = await import("../read-rows.ts");
  const { columns, rows } = await readRows(text, { header: true });

  const normalizeLanguage = (name: string): string => (getLanguageName(name) ?? name).toLowerCase();
  const columnIndices = languages.map((language) =>
    columns.map(normalizeLanguage).indexOf(normalizeLanguage(language)),
  );
  if (columnIndices.filter((column) => column >= 0).length < 2) {
    const names = `“${languages[0]}” and “${languages[1]}”`;
    throw new InputError(`The first row must name the columns’ languages, such as ${names}.`);
  }
  return rows.map((cells, index) =>
    joinSegments(
      `pair ${index + 1}`,
      languages.map((language, column) => ({ language, text: cells[columnIndices[column]] ?? "" })),
    ),
  );
}
