import { addScaled, clampCosine, dot, type Vector } from "../../space/vectors.ts";

import { memoize } from "../../cache.ts";
import { InputError } from "../../input-error.ts";
import { getRow, type SparseMatrix } from "../../linalg/matrices.ts";
import type { Lens } from "../../settings.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import type { VectorTable } from "../../space/vector-table.ts";
import {
  getAuthorIndex,
  type AuthorIndex,
  type NameCorrection,
  type Person,
} from "./author-index.ts";
import type { NameSplit } from "./names.ts";
import { guessPersonField } from "./person-field.ts";

/** Options of every function that compares people. */
export interface PeopleOptions {
  /** The metadata field that names people. Default: the result of `guessPersonField`. */
  field?: string;
  /** How a cell is divided into names. Default: "guess". */
  split?: NameSplit;
  /** Overrides of how names are merged and split, applied in order. */
  corrections?: NameCorrection[];
  /** Length correction, overriding that of the space. Default: "centre". */
  lengthRemedy?: Lens["lengthRemedy"];
}

/** An author index with one vector per person in `table`. */
export interface Profiles extends AuthorIndex {
  /** Has the people's length correction, so use it to project texts for comparison with them. */
  space: Space;
  table: VectorTable;
}

const getPersonCounts = memoize(
  (people: Person[], { counts }: Model) => sumTermCounts(people, counts.matrix),
  { getKey: () => 0 },
);

const getPersonTable = memoize(
  (people: Person[], space: Space) =>
    space.wordTable.sumRowsByColumn(getPersonCounts(people, space.model)),
  { maxEntries: 3, getKey: (space) => space.vectorSettingsKey },
);

/**
 * Represents each person as the concatenation of their documents, with raw counts as local weights.
 * Log weights would flatten a long text's frequency distribution, and centering assumes the
 * corpus's distribution.
 */
export function getProfiles(baseSpace: Space, options: PeopleOptions = {}): Profiles {
  const { field = guessPersonField(baseSpace.documents) } = options;
  const { split = "guess", lengthRemedy = "centre", corrections = [] } = options;
  if (field === undefined)
    throw new InputError("No metadata field seems to name people. Set `field`.");
  const authorIndex = getAuthorIndex(baseSpace.model, field, split, corrections);
  if (authorIndex.people.length === 0) throw new InputError(`The field “${field}” names nobody.`);
  const space = baseSpace.with({ lengthRemedy });
  return { ...authorIndex, space, table: getPersonTable(authorIndex.people, space) };
}

/** Returns the person's unit vector, or `undefined` if the vector is zero. */
export function getDirection({ table, space }: Profiles, person: number): Vector | undefined {
  const length = table.getNorms(space.k)[person];
  if (length === 0) return undefined;
  const direction = new Float64Array(space.k);
  addScaled(direction, getRow(table.matrix, person), 1 / length);
  return direction;
}

/** Returns the indices of the people with a nonzero vector, most prolific first. */
export function listPeopleWithVectors({ table, space, people }: Profiles): number[] {
  const lengths = table.getNorms(space.k);
  return [...people.keys()].filter((person) => lengths[person] > 0);
}

export function getPersonIndex({ findPerson, field }: AuthorIndex, name: string): number {
  const person = findPerson(name);
  if (person === undefined) throw new InputError(`The field “${field}” has no “${name}”.`);
  return person;
}

/** Returns the terms × people count matrix. */
export function sumTermCounts(
  people: { documents: number[] }[],
  byDocument: SparseMatrix,
): SparseMatrix {
  const columnStarts = new Int32Array(people.length + 1);
  const rowIndices: number[] = [];
  const values: number[] = [];
  const sums = new Float64Array(byDocument.rows);
  people.forEach(({ documents }, person) => {
    const terms: number[] = [];
    for (const document of documents) {
      const end = byDocument.columnStarts[document + 1];
      for (let entry = byDocument.columnStarts[document]; entry < end; entry++) {
        const term = byDocument.rowIndices[entry];
        if (sums[term] === 0) terms.push(term);
        sums[term] += byDocument.values[entry];
      }
    }
    for (const term of Int32Array.from(terms).sort()) {
      rowIndices.push(term);
      values.push(sums[term]);
      sums[term] = 0;
    }
    columnStarts[person + 1] = values.length;
  });
  return {
    rows: byDocument.rows,
    columns: people.length,
    columnStarts,
    rowIndices: Int32Array.from(rowIndices),
    values: Float64Array.from(values),
  };
}

/** Returns the cosine matrix of `people`, with 0 where a vector is missing. */
export function computePairwiseCosines(profiles: Profiles, people: number[]): number[][] {
  const directions = people.map((person) => getDirection(profiles, person));
  return directions.map((a) => directions.map((b) => (a && b ? clampCosine(dot(a, b)) : 0)));
}

/** Document order is chronological in most corpora. */
export function sortByFirstDocument({ people }: Profiles, indices: number[]): number[] {
  return indices.toSorted((a, b) => people[a].documents[0] - people[b].documents[0]);
}
