import type { Space } from "../../engine/space/space.ts";
import { makeUniqueNames } from "../utilities.ts";
import { listMetadataFields } from "../project/without-texts.ts";
import type { Cell } from "./csv.ts";

export type ItemKind = "terms" | "documents";

/** Returns the label columns of the terms or the documents. The first cell is the term or the id. */
export function getLabels(
  { terms, documents }: Space,
  itemKind: ItemKind,
): { columns: string[]; getCells: (index: number) => Cell[] } {
  if (itemKind === "terms") return { columns: ["term"], getCells: (term) => [terms[term]] };
  const fields = listMetadataFields(documents);
  const getCells = (index: number): Cell[] => {
    const { id, metadata } = documents[index];
    const values = fields.map((name) =>
      Object.hasOwn(metadata, name) ? metadata[name] : undefined,
    );
    return [id, ...values];
  };
  return { columns: makeUniqueNames(["id", ...fields]), getCells };
}

export function listNames(space: Space, itemKind: ItemKind): readonly string[] {
  return itemKind === "terms" ? space.terms : space.documents.map(({ id }) => id);
}

/** Writes one term or id per line, for matrix formats without labels. */
export function* writeLabels(space: Space, itemKind: ItemKind): Generator<string> {
  for (const name of listNames(space, itemKind)) yield `${formatTsvLine([name])}\n`;
}

/** Joins `cells` with tabs, unquoted. Readers skip blank lines, so those get a "_" prefix. */
export function formatTsvLine(cells: Cell[]): string {
  const line = cells
    .map((cell = "") => String(cell).replace(/[\p{Cc}\u2028\u2029]+/gu, " "))
    .join("\t");
  return line.trim() === "" ? `_${line}` : line;
}
