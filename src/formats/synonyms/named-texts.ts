import { InputError } from "../../engine/input-error.ts";
import type { InputFile } from "../read-corpus.ts";
import { readRows } from "../read-rows.ts";
import { truncateText } from "../parse-context.ts";
import { isIdName, isTextName } from "../table/column-names.ts";

/**
 * Parses the texts that rated pairs refer to by id.
 * @param input Text or a file with rows of id and text, or of texts alone, which are numbered from
 * 1.
 * @returns The texts by id.
 * @throws InputError If a row is malformed or an id is repeated.
 */
export async function readNamedTexts(input: string | InputFile): Promise<Map<string, string>> {
  const { columns, rows, lines } = await readRows(input, { ragged: true });
  const namedText = columns.findIndex(isTextName);
  const namedId = columns.findIndex(isIdName);
  const idIndex =
    namedId >= 0 ? namedId : [...columns.keys()].find((column) => column !== namedText);
  const texts = new Map<string, string>();
  rows.forEach((row, index) => {
    const id = idIndex === undefined || columns.length === 1 ? String(index + 1) : row[idIndex];
    if (texts.has(id)) {
      throw new InputError(`Line ${lines[index]} repeats the id “${truncateText(id, 40)}”.`);
    }
    const rest = columns.length === 1 ? row : row.filter((_, column) => column !== idIndex);
    texts.set(id, namedText >= 0 ? row[namedText] : rest.join(" ").trim());
  });
  return texts;
}
