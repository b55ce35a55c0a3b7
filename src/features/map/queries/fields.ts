import { factorsOf, testCovariate } from "../../../engine/methods/dimensions/covariates.ts";
import {
  isNearlyUnique,
  metadataFields,
  type FieldValue,
} from "../../../engine/methods/metadata-fields.ts";
import type { Space } from "../../../engine/space/space.ts";
import { SIGNIFICANCE_LEVEL } from "../../../engine/statistics/significance.ts";
import { getModelId } from "../../../runtime/shared/points.ts";

/** A dictionary-encoded metadata field. */
export interface MetadataColumn {
  name: string;
  kind: "category" | "number" | "date";
  /** Categories by descending count, or else ascending. Dates are Unix time in milliseconds. */
  values: FieldValue[];
  /** By document, the index into `values`, or −1. */
  codes: Int32Array;
}

export interface MetadataColumns {
  modelId: number;
  /** The names of all fields that are not constant. */
  names: string[];
  /** The default color field. */
  suggested?: string;
  /** The first fields that group documents, and the requested ones. */
  columns: MetadataColumn[];
}

const DEFAULT_COLUMN_COUNT = 4;
/** The size of the categorical palette. */
const MAX_COLOR_VALUE_COUNT = 10;
/** A field with a lower p-value is suggested without testing the remaining fields. */
const DECISIVE_P_VALUE = 1e-6;
/** Only year-first dates have an unambiguous order of day and month. */
const ISO_DATE =
  /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

export async function getMetadataColumns(
  space: Space,
  { requested }: { requested: string[] },
): Promise<MetadataColumns> {
  const { documents } = space;
  const fields = metadataFields(documents)
    .filter(({ values }) => values[0].documents < documents.length)
    .map(({ name, isNumeric, values: tallies }) => {
      const values = tallies.map(({ value }) => value);
      const isDate = !isNumeric && values.every((value) => !Number.isNaN(parseIsoDate(value)));
      const kind: MetadataColumn["kind"] = isNumeric ? "number" : isDate ? "date" : "category";
      const knownCount = tallies.reduce((sum, tally) => sum + tally.documents, 0);
      return { name, kind, values, isUnique: isNearlyUnique(values.length, knownCount) };
    });
  // A nearly unique number is most likely an id.
  const colorable = fields.filter(({ kind, values, isUnique }) =>
    kind === "category" ? values.length <= MAX_COLOR_VALUE_COUNT : kind === "date" || !isUnique,
  );
  const suggested = await suggestColorField(
    space,
    colorable.map(({ name }) => name),
  );
  const grouping = fields.filter(
    ({ kind, values, isUnique }) =>
      kind !== "category" ||
      !isUnique ||
      values.length <= Math.min(MAX_COLOR_VALUE_COUNT, documents.length - 1),
  );
  const names = [
    suggested,
    ...requested,
    ...grouping.slice(0, DEFAULT_COLUMN_COUNT).map(({ name }) => name),
  ];
  const columns = fields
    .filter(({ name }) => names.includes(name))
    .map(({ name, kind, values }): MetadataColumn => {
      const codeByValue = new Map(values.map((value, code) => [value, code]));
      const codes = new Int32Array(documents.length);
      documents.forEach(
        ({ metadata }, row) => (codes[row] = codeByValue.get(metadata[name]) ?? -1),
      );
      return { name, kind, values: kind === "date" ? values.map(parseIsoDate) : values, codes };
    });
  return { modelId: getModelId(space), names: fields.map(({ name }) => name), suggested, columns };
}

/**
 * Returns the candidate with the lowest significant p-value, or else the first that has too few
 * sources to test, such as the file names of three books. Color by noise would show nothing.
 */
async function suggestColorField(space: Space, candidates: string[]): Promise<string | undefined> {
  // The color must not change as the user moves k.
  const fullSpace = space.with({ k: space.dimensions });
  let best: { name?: string; pValue: number } = { pValue: SIGNIFICANCE_LEVEL };
  let untestableName: string | undefined;
  for (const factor of factorsOf(space.model).filter(({ name }) => candidates.includes(name))) {
    const { pValues, isTestable } = await testCovariate(fullSpace, factor);
    const pValue = Math.min(...pValues);
    if (pValue < DECISIVE_P_VALUE) return factor.name;
    if (pValue < best.pValue) best = { name: factor.name, pValue };
    if (!isTestable) untestableName ??= factor.name;
  }
  return best.name ?? untestableName;
}

/**
 * Returns Unix time in milliseconds, or NaN. A time without a zone is UTC, so that it is the same
 * on every machine.
 */
function parseIsoDate(value: FieldValue): number {
  const [, day, time, zone = "Z"] = ISO_DATE.exec(String(value)) ?? [];
  return day ? Date.parse(time ? `${day}T${time}${zone}` : day) : NaN;
}
