import type { Alignment } from "./by-position.ts";
import { AS_UNALIGNED, getNonEmptySegments, LanguageError } from "./subcorpus.ts";
import type { LanguageOptions, Subcorpus, Segment } from "./subcorpus.ts";
import { formatQuantity } from "../utilities.ts";

const SUGGESTED_FIXES = [
  { label: "Align by position", change: { align: "position" } } as const,
  AS_UNALIGNED,
];

/** Joins the segments that have the same id, in any order. */
export function alignById(subcorpora: Subcorpus[], { align }: LanguageOptions): Alignment {
  const byId = new Map<string, Alignment["rows"][number]>();
  for (const [column, subcorpus] of subcorpora.entries()) {
    for (const segment of getNonEmptySegments(subcorpus)) {
      const { id, line } = segment;
      if (!id)
        throw new LanguageError(`Line ${line} of “${subcorpus.name}” has no id.`, SUGGESTED_FIXES);
      const row: Alignment["rows"][number] = byId.get(id) ?? subcorpora.map(() => undefined);
      const duplicate = row[column];
      if (duplicate) {
        const message = `Lines ${duplicate.line} and ${line} of “${subcorpus.name}” both have the id “${id}”.`;
        throw new LanguageError(message, SUGGESTED_FIXES);
      }
      byId.set(id, row.with(column, segment));
    }
  }
  const rows = [...byId.values()];
  for (const [column, subcorpus] of subcorpora.entries()) {
    const presentRows = rows.filter((row) => row[column]);
    if (presentRows.some((row) => row.filter(Boolean).length > 1)) continue;
    const example = presentRows.length > 0 ? `, such as “${presentRows[0][column]!.id}”,` : "";
    const message = `None of the ${formatQuantity(presentRows.length, "id")} of “${subcorpus.name}”${example} is in another language.`;
    throw new LanguageError(message, SUGGESTED_FIXES);
  }
  // Sequential ids carry no more information than position.
  const counts = subcorpora.map(({ segments }) => segments.length);
  const hasSequentialIds = ({ segments }: Subcorpus): boolean =>
    isSequential(segments.map(({ id }) => id));
  if (align !== "id" && subcorpora.every(hasSequentialIds) && new Set(counts).size > 1) {
    const other = counts.findIndex((count) => count !== counts[0]);
    const [first, second] = [0, other].map(
      (index) => `“${subcorpora[index].name}” has ${formatQuantity(counts[index], "row")}`,
    );
    const message = `${first} and ${second}. Their ids are only row numbers, so a missing row would shift all later pairs.`;
    throw new LanguageError(message, [
      { label: "Trust the ids", change: { align: "id" } },
      AS_UNALIGNED,
    ]);
  }
  return { rows, method: "id" };
}

function isSequential(ids: (string | undefined)[]): boolean {
  return ids.every((id, row) => Number(id) === Number(ids[0]) + row);
}

/** A key may have a few empty or repeated values, which `alignById` then reports. */
const MIN_DISTINCT_FRACTION = 0.9;
const MIN_SHARED_FRACTION = 0.5;

interface Column {
  /** Undefined for the id that the file's reader found. */
  name?: string;
  values: Set<string>;
  isRowNumber: boolean;
}

/**
 * Finds a key column by its values: nearly unique, and shared by every subcorpus. Returns the
 * subcorpora with that key as their ids, or `undefined` if there is none.
 */
export function applyKeyColumn(subcorpora: Subcorpus[]): Subcorpus[] | undefined {
  const [firstColumns, ...otherColumns] = subcorpora.map(getUniqueColumns);
  const keys = firstColumns.flatMap((column) => {
    const matches = otherColumns.map((columns) => {
      const sharing = columns.filter((other) => hasSharedValues(column, other));
      return sharing.find(({ name }) => name === column.name) ?? sharing.at(0);
    });
    return matches.every((match) => match !== undefined) ? [[column, ...matches]] : [];
  });
  // Row numbers carry no more information than position.
  const key = keys.find((columns) => !columns.every((column) => column.isRowNumber)) ?? keys.at(0);
  if (!key) return undefined;
  return subcorpora.map((subcorpus, index) => {
    const { name } = key[index];
    const segments = subcorpus.segments.map((segment) => ({
      ...segment,
      id: getValue(segment, name),
      fields: segment.fields?.filter(([field]) => field !== name),
    }));
    return { ...subcorpus, segments };
  });
}

function getValue({ id, fields }: Segment, name: string | undefined): string {
  return (name === undefined ? id : fields?.find(([field]) => field === name)?.[1].trim()) ?? "";
}

function getUniqueColumns(subcorpus: Subcorpus): Column[] {
  const segments = getNonEmptySegments(subcorpus);
  const names = [undefined, ...(segments.at(0)?.fields ?? []).map(([name]) => name)];
  return names
    .map((name) => {
      const values = segments.map((segment) => getValue(segment, name));
      return { name, values: new Set(values.filter(Boolean)), isRowNumber: isSequential(values) };
    })
    .filter(
      ({ values }) => values.size > 1 && values.size >= MIN_DISTINCT_FRACTION * segments.length,
    );
}

/** Columns with different names must share nearly all values, as two counts can overlap by chance. */
function hasSharedValues(a: Column, b: Column): boolean {
  const sharedCount = [...a.values].filter((value) => b.values.has(value)).length;
  const minFraction = a.name === b.name ? MIN_SHARED_FRACTION : MIN_DISTINCT_FRACTION;
  return sharedCount >= minFraction * Math.min(a.values.size, b.values.size);
}
