import { isLanguageField } from "../../engine/methods/languages/segments.ts";
import type { FileContent } from "../parse-context.ts";
import { getTableRows } from "../rows/cells.ts";
import { isIdName, isKeyName, isTextName, isCommonColumnName } from "../table/column-names.ts";
import { getFraction, getMeanOrZero } from "../utilities.ts";
import { guessLanguages, getLanguageName } from "./language-names.ts";
import type { Segment, Subcorpus } from "./subcorpus.ts";
import { sampleEvenly } from "../../engine/statistics/sample.ts";

/** Shorter columns are labels. Chinese text is about a quarter as long as German. */
const MIN_LENGTH_RATIO = 1 / 7;

/** Splits a table parsed without an id column: by column, or by a language column's values. */
export function getTableSubcorpora(content: FileContent): Subcorpus[] {
  const columns = content.columns ?? [];
  const rows = getTableRows(content);
  const getColumnValues = (column: number): string[] => rows.map(({ cells }) => cells[column]);
  const languageColumn = columns.findIndex(isLanguageField);
  const labels = languageColumn < 0 ? [] : [...new Set(getColumnValues(languageColumn))];
  const textColumns =
    labels.length > 1
      ? [columns.indexOf(content.options.textColumns![0])]
      : guessTextColumns(columns, getColumnValues);
  const idColumn = columns.findIndex(
    (name, column) =>
      !textColumns.includes(column) &&
      (isIdName(name) ||
        (isKeyName(name) && new Set(getColumnValues(column)).size === rows.length)),
  );
  const metadataColumns = [...columns.keys()].filter(
    (column) => ![idColumn, languageColumn, ...textColumns].includes(column),
  );
  const getColumnSegments = (column: number, selectedRows = rows): Segment[] =>
    selectedRows.map(({ cells, line }) => ({
      text: cells[column],
      line,
      id: cells[idColumn],
      fields: metadataColumns.map((other) => [columns[other], cells[other]]),
    }));

  if (labels.length > 1) {
    const languages = guessLanguages(labels);
    const rowsByLabel = Map.groupBy(rows, ({ cells }) => cells[languageColumn]);
    return labels.map((label, index) => ({
      name: label || "No language",
      language: languages[index] || null,
      segments: getColumnSegments(textColumns[0], rowsByLabel.get(label)),
      unit: "row",
    }));
  }
  const languages = guessLanguages(textColumns.map((column) => columns[column]));
  return [...columns.keys()]
    .filter((column) => column !== idColumn)
    .map((column) => ({
      name: columns[column],
      language: languages[textColumns.indexOf(column)] ?? null,
      segments: getColumnSegments(column),
      unit: "cell",
    }));
}

/** Returns the columns named after a language, and prose columns of comparable length. */
function guessTextColumns(
  columns: string[],
  getColumnValues: (column: number) => string[],
): number[] {
  const lengths = columns.map((name, column) => {
    const values = sampleEvenly(getColumnValues(column), 200).filter(Boolean);
    const isLabel = isKeyName(name) && name !== "Column 1";
    const isMetadataName =
      isCommonColumnName(name) && !isTextName(name) && name.toLowerCase() !== "source";
    const isProse =
      getFraction(values, (value) => /\p{L}/u.test(value) && !/^[!-~]*[\d/@_][!-~]*$/.test(value)) >
        0.5 && new Set(values).size > values.length / 2;
    return isProse && !isLabel && !isMetadataName
      ? getMeanOrZero(values.map(({ length }) => length))
      : 0;
  });
  const maxLength = Math.max(...lengths);
  const named = [...columns.keys()].filter((column) => getLanguageName(columns[column]));
  const minLength = maxLength * (named.length > 1 ? 2 * MIN_LENGTH_RATIO : MIN_LENGTH_RATIO);
  return [...columns.keys()].filter(
    (column) => named.includes(column) || (lengths[column] > 0 && lengths[column] >= minLength),
  );
}
