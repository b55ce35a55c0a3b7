import { getRow } from "../../linalg/matrices.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import { addScaled, norm, type Vector } from "../../space/vectors.ts";
import type { FieldValue } from "../metadata-fields.ts";

/** The documents whose metadata `field` equals `value`. */
export interface Group {
  field: string;
  value: FieldValue;
}

/** A mean of unit vectors with a smaller norm is rounding error. */
const MIN_CENTROID_NORM = 1e-6;

const computeCentroid = memoizeBySpace(
  "k",
  (space, field: string, value: FieldValue) => {
    const table = space.documentTable;
    const norms = table.getNorms(space.k);
    const sum = new Float64Array(space.k);
    let memberCount = 0;
    space.documents.forEach(({ metadata }, index) => {
      if (metadata[field] !== value || norms[index] === 0) return;
      addScaled(sum, getRow(table.matrix, index), 1 / norms[index]);
      memberCount++;
    });
    if (norm(sum) <= MIN_CENTROID_NORM * memberCount) return undefined;
    return sum.map((component) => component / memberCount);
  },
  { maxEntries: 256 },
);

/**
 * Computes the mean of a group's document vectors. Each is normalized first, so that long documents
 * do not dominate.
 * @param space The space, at its current k and query settings.
 * @param group The metadata field and value that select the documents.
 * @returns A vector of length k, or `undefined` if no member has a vector or the members cancel.
 */
export function centroid(space: Space, { field, value }: Group): Vector | undefined {
  return computeCentroid(space, field, value)?.slice();
}
