import { memoize } from "../../cache.ts";
import type { Space } from "../../space/space.ts";
import type { VectorTable } from "../../space/vector-table.ts";

/** In a corpus of at most this many documents, no document is treated as an outlier. */
export const SMALL_CORPUS_DOCUMENT_COUNT = 30;
/** In a corpus of at most this many documents, dimension 1 is a topic and can be an axis. */
const TINY_CORPUS_DOCUMENT_COUNT = 12;
const MAX_CANDIDATE_DIMENSIONS = 30;
/** A coordinate below this fraction of its vector's norm is treated as 0. */
export const MIN_RELATIVE_COORDINATE = 1e-3;
/** Minimum fraction of a dimension's sum of squares that its minority sign must contribute. */
const MIN_SIGN_BALANCE = 0.02;
/** Minimum participation ratio, as a fraction of the support size and as a document count. */
const MIN_PARTICIPATION_FRACTION = 0.02;
const MIN_PARTICIPATION_RATIO = 8;
/** Minimum support size, as a fraction of the largest among the candidates. */
const MIN_RELATIVE_SUPPORT = 0.75;

export type AxisFlaw = "common to all" | "one part" | "one-sided" | "outliers";

export interface InformativeAxes {
  /** Dimensions (1-based). `y` is absent at k = 1. */
  x: number;
  y?: number;
  /** The lower dimensions that were skipped, each with the reason. */
  passedOver: { dimension: number; flaw: AxisFlaw }[];
}

/** The distribution of the documents' coordinates on one dimension. */
interface DimensionProfile {
  dimension: number;
  /** The number of documents with a non-negligible coordinate. */
  supportSize: number;
  /** (Σv²)² / Σv⁴: the effective number of documents that contribute. */
  participationRatio: number;
  signBalance: number;
}

const getProfiles = memoize(computeProfiles);

/**
 * Selects default plot axes: the first two of the k dimensions that discriminate many documents.
 * Only the first 30 dimensions are considered.
 */
export function informativeAxes(space: Space): InformativeAxes {
  if (space.k === 1) return { x: 1, passedOver: [] };
  const table = space.documentTable;
  const candidates = getProfiles(table).slice(0, space.k);
  const documentCount = space.documents.length;
  const maxSupportSize = Math.max(...candidates.map(({ supportSize }) => supportSize));

  const isSmall = documentCount <= SMALL_CORPUS_DOCUMENT_COUNT;
  function findFlaw(profile: DimensionProfile): AxisFlaw | undefined {
    const { dimension, supportSize, participationRatio, signBalance } = profile;
    if (supportSize > 0 && supportSize < MIN_RELATIVE_SUPPORT * maxSupportSize) return "one part";
    const isCommon = dimension === 1 && documentCount > TINY_CORPUS_DOCUMENT_COUNT;
    if (supportSize === 0 || isCommon) return "common to all";
    if (isSmall) return undefined;
    const minRatio = Math.max(MIN_PARTICIPATION_RATIO, MIN_PARTICIPATION_FRACTION * supportSize);
    if (participationRatio < minRatio) return "outliers";
    return signBalance < MIN_SIGN_BALANCE ? "one-sided" : undefined;
  }

  const flawless = candidates.filter((profile) => !findFlaw(profile));
  const flawed = candidates.filter(findFlaw);
  flawed.sort((a, b) => b.participationRatio - a.participationRatio);
  const [first, second] = [...flawless, ...flawed];
  let pair = [first.dimension, second.dimension];
  const complement = isSmall && findComplementaryDimension(table, first.dimension, candidates);
  if (complement) {
    // A contrast within the first component is more informative than its one-signed dimension.
    const prefersSecond =
      first.signBalance < MIN_SIGN_BALANCE && second.dimension < complement && !findFlaw(second);
    pair = [(prefersSecond ? second : first).dimension, complement];
  }
  const [x, y] = pair.sort((a, b) => a - b);
  const passedOver = candidates.slice(0, y).flatMap((profile) => {
    const [{ dimension }, flaw] = [profile, findFlaw(profile)];
    return flaw && dimension !== x && dimension !== y ? [{ dimension, flaw }] : [];
  });
  return { x, y, passedOver };
}

function computeProfiles({ matrix: { rows, columns, values } }: VectorTable): DimensionProfile[] {
  const dimensionCount = Math.min(columns, MAX_CANDIDATE_DIMENSIONS);
  const [supportSizes, squares, fourthPowers, positiveSquares] = [0, 1, 2, 3].map(
    () => new Float64Array(dimensionCount),
  );
  for (let start = 0; start < rows * columns; start += columns) {
    let squaredLength = 0;
    for (let x = 0; x < dimensionCount; x++) squaredLength += values[start + x] ** 2;
    for (let x = 0; x < dimensionCount; x++) {
      const value = values[start + x];
      const square = value * value;
      if (square > MIN_RELATIVE_COORDINATE ** 2 * squaredLength) supportSizes[x]++;
      squares[x] += square;
      fourthPowers[x] += square * square;
      positiveSquares[x] += (square + value * Math.abs(value)) / 2;
    }
  }
  return Array.from(squares, (sum, x) => ({
    dimension: x + 1,
    supportSize: supportSizes[x],
    participationRatio: sum && sum ** 2 / fourthPowers[x],
    signBalance: sum && Math.min(positiveSquares[x], sum - positiveSquares[x]) / sum,
  }));
}

/**
 * If at least a third of the documents are 0 on `selectedDimension`, returns the dimension whose
 * support contains most of them.
 */
function findComplementaryDimension(
  table: VectorTable,
  selectedDimension: number,
  candidates: DimensionProfile[],
): number | undefined {
  const { rows, columns, values } = table.matrix;
  const lengths = table.getNorms(columns);
  const isInSupport = (dimension: number, row: number): boolean =>
    Math.abs(values[row * columns + dimension - 1]) > MIN_RELATIVE_COORDINATE * lengths[row];
  const uncovered = [...lengths.keys()].filter(
    (row) => lengths[row] && !isInSupport(selectedDimension, row),
  );
  const counts = candidates.map(
    ({ dimension }) => uncovered.filter((row) => isInSupport(dimension, row)).length,
  );
  const maxCount = Math.max(...counts);
  return 3 * uncovered.length >= rows && maxCount > 1 ? counts.indexOf(maxCount) + 1 : undefined;
}
