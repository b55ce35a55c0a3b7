import { group } from "d3";
import type { FileOptions, ReadOptions } from "../../formats/read-options.ts";
import type { FileReport } from "../../formats/read-report.ts";

/** Changing one of these options changes the columns, so the column roles are reset. */
const COLUMN_DEFINING_OPTIONS = [
  "encoding",
  "layout",
  "separator",
  "quoting",
  "headerRow",
  "sheet",
];
const NO_ROLES = { textColumns: undefined, idColumn: undefined, metadataColumns: undefined };

/** Returns a lookup from a file name to the options that the user set explicitly for it. */
export function createOptionsLookup({
  overrides = [],
  ...common
}: ReadOptions): (name: string) => FileOptions {
  const lists = overrides.map(({ files, options }) => ({ names: new Set(files), options }));
  return (name) =>
    Object.assign({}, common, ...lists.map(({ names, options }) => names.has(name) && options));
}

/** Returns the `files` with the same structure as `file`: plain text, or the same columns. */
export function findSimilarFiles(file: FileReport, files: FileReport[]): FileReport[] {
  const getSignature = ({ documentCount, format, columns, options }: FileReport): string =>
    JSON.stringify(documentCount === 0 ? [format] : { columns, isMatrix: isCountMatrix(options) });
  const signature = getSignature(file);
  return files.filter((other) => getSignature(other) === signature);
}

export function isCountMatrix({ layout }: FileOptions): boolean {
  return layout === "terms-by-documents" || layout === "documents-by-terms";
}

/** Applies `change` to `targets`. Files with equal options share one entry of `overrides`. */
export function applyOptionChange(
  options: ReadOptions,
  files: FileReport[],
  targets: FileReport[],
  change: FileOptions,
): ReadOptions {
  const getExplicitOptions = createOptionsLookup(options);
  const changed = new Set(targets.map(({ name }) => name));
  const changesColumns = COLUMN_DEFINING_OPTIONS.some((name) => name in change);
  const namesByOptions = group(
    files.map(({ name }) => name),
    (name) =>
      JSON.stringify({
        ...getExplicitOptions(name),
        ...(changed.has(name) && { ...(changesColumns && NO_ROLES), ...change }),
      }),
  );
  const overrides = Array.from(namesByOptions, ([json, names]) => ({
    files: names,
    options: JSON.parse(json) as FileOptions,
  }));
  if (overrides.length === 1) return overrides[0].options;
  return { overrides: overrides.filter((override) => Object.keys(override.options).length > 0) };
}

/** Whether every document id is guaranteed to refer to the same document after `change`. */
export function preservesIds(
  files: FileReport[],
  targets: FileReport[],
  change: FileOptions,
): boolean {
  const loaded = files.filter(({ documentCount }) => documentCount > 0);
  // Different text columns could change the detected `split`, unless it is fixed for every file.
  const isUnsplit = change.split === "whole" && loaded.every((file) => targets.includes(file));
  return targets.every(({ options }) =>
    Object.entries(change).every(
      ([name, value]) =>
        name === "metadataColumns" ||
        (name === "textColumns" && isUnsplit) ||
        JSON.stringify(value) === JSON.stringify(options[name as keyof FileOptions]),
    ),
  );
}
