import { createRandom, toShuffled, type Random } from "../../../random.ts";
import { Space } from "../../../space/space.ts";
import type { Metadata } from "../../../text/document.ts";
import { summarizeCovariates } from "../covariates.ts";

/** Returns a field's value for the `index`th of `count` units. Units are in corpus order. */
type FieldGenerator = (index: number, count: number) => string | number;

const getCategory: FieldGenerator = (index, count) => `c${Math.floor((5 * index) / count)}`;
/** One large category and a tail of categories with one to three members. */
const getRareCategory: FieldGenerator = (index, count) =>
  index < 0.8 * count ? "common" : `r${Math.floor(index / 3)}-${Number(index % 6 === 0)}`;
const getYear: FieldGenerator = (index, count) => 1950 + Math.floor((70 * index) / count);
/** Pareto-distributed, as citation counts are. */
const getSkewedNumber: FieldGenerator = (index, count) => Math.round((count / (index + 1)) ** 1.5);
const getDate: FieldGenerator = (index) =>
  new Date(Date.UTC(2000, 0, 1 + 3 * index)).toISOString().slice(0, 10);

export const noiseScenarios: Record<string, FieldGenerator[]> = {
  category: [getCategory],
  "rare categories": [getRareCategory],
  number: [getYear],
  "skewed number": [getSkewedNumber],
  date: [getDate],
  "five fields": [getCategory, getRareCategory, getYear, getSkewedNumber, getDate],
};

interface CalibrationOptions {
  fields: FieldGenerator[];
  runCount: number;
  /** For each document, the unit among which values are shuffled. The default is its source. */
  units?: (string | number)[];
}

/** Returns the fraction of seeded runs in which shuffled metadata is reported as associated. */
export async function measureFalsePositiveRate(
  space: Space,
  { fields, runCount, units = space.documents.map(({ source }) => source) }: CalibrationOptions,
): Promise<number> {
  let positiveCount = 0;
  for (let seed = 1; seed <= runCount; seed++) {
    const metadata = shuffleMetadata(units, fields, createRandom(1000 + seed));
    const shuffledSpace = await replaceMetadata(space, metadata);
    if ((await listAssociatedFields(shuffledSpace)).length > 0) positiveCount++;
  }
  return positiveCount / runCount;
}

/** Returns the metadata fields that the Dimensions view reports as associated with a dimension. */
export async function listAssociatedFields(space: Space): Promise<string[]> {
  return (await summarizeCovariates(space))
    .filter(
      ({ kind, associatedDimensions }) => kind !== "length" && associatedDimensions.length > 0,
    )
    .map(({ name }) => name);
}

function shuffleMetadata(
  units: (string | number)[],
  fields: FieldGenerator[],
  random: Random,
): Metadata[] {
  const indexByUnit = new Map([...new Set(units)].map((unit, index) => [unit, index]));
  const indices = [...indexByUnit.values()];
  const columns = fields.map((getValue) =>
    toShuffled(indices, random).map((index) => getValue(index, indices.length)),
  );
  return units.map((unit) =>
    Object.fromEntries(
      columns.map((column, field) => [`field${field}`, column[indexByUnit.get(unit)!]]),
    ),
  );
}

/** Metadata has no effect on the decomposition, so the space needs no rebuild. */
function replaceMetadata({ model }: Space, metadata: Metadata[]): Promise<Space> {
  const documents = model.documents.map((document, index) => ({
    ...document,
    metadata: metadata[index],
  }));
  return Space.open({ ...model, documents });
}
