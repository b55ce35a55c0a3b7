import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { norm } from "../../space/vectors.ts";
import { getTermProminence } from "../term-prominence.ts";
import { getAxisKey, getAxisVector, toUnitVector, type Axis } from "./axis.ts";
import { computeBasisChange, type Vector2 } from "./basis-change.ts";
import { computeCoordinateColumns } from "./coordinate-columns.ts";
import { perspective, type Perspective } from "./perspective.ts";

const SHORTLIST_SIZE = 10;
/** A term is easier to read than a document, so it is preferred if both coordinates reach this. */
const SUFFICIENT_COORDINATE = 0.3;
/** A smaller coordinate would give a degenerate triangle. */
const MIN_COORDINATE = 0.05;

interface CandidateScore {
  of: Axis;
  /** The smaller of the unit vector's two coordinates. */
  minCoordinate: number;
  score: number;
}

/**
 * Returns the item with large coordinates on both `plotted` axes and a small residual. It uses the
 * orthogonal completion, so the result does not change with the completion.
 */
export async function selectExampleSubject(
  { space, axes }: Perspective,
  plotted: number[],
  typed: Axis,
): Promise<Axis | undefined> {
  if (plotted.length === 0) return undefined;
  const namedBasis = perspective(space, { axes });
  const keys = axes.map(getAxisKey);
  const selectBest = (candidates: Axis[]): CandidateScore | undefined =>
    candidates
      .filter((candidate) => !keys.includes(getAxisKey(candidate)))
      .flatMap((candidate) => scoreCandidate(namedBasis, plotted, candidate) ?? [])
      .sort((a, b) => b.score - a.score)
      .at(0);

  const getColumns = async (unitLength: boolean): Promise<Float64Array[]> =>
    plotted.map(
      (await computeCoordinateColumns(namedBasis, { kind: "term", unitLength })).getCoordinates,
    );
  const [xValues, yValues = xValues] = await getColumns(true);
  const minCoordinates = xValues.map((value, term) => Math.min(value, yValues[term]));
  const term = selectBest(getProminentTerms(space, minCoordinates, SHORTLIST_SIZE));
  if (term && term.minCoordinate >= SUFFICIENT_COORDINATE) return term.of;
  const document = selectBest(shortlistDocuments(space, await getColumns(false)));
  const ranked = [document, term, selectBest([typed])];
  const best = ranked.find((candidate) => candidate && candidate.minCoordinate >= MIN_COORDINATE);
  return (best ?? term)?.of ?? axes[0];
}

export function getProminentTerms(
  space: Space,
  values: Float64Array,
  limit: number,
): { kind: "term"; id: string }[] {
  const terms = selectTopK(getTermProminence(space, values), limit);
  return terms.map((term) => ({ kind: "term", id: space.terms[term] }));
}

/** Scores documents by their terms' coordinates, which avoids building the document table. */
function shortlistDocuments(space: Space, [xValues, yValues = xValues]: Float64Array[]): Axis[] {
  const { columnStarts, rowIndices } = space.model.counts.matrix;
  const scores = new Float64Array(space.documents.length);
  for (let column = 0; column < scores.length; column++) {
    const end = columnStarts[column + 1];
    let x = 0;
    let y = 0;
    for (let offset = columnStarts[column]; offset < end; offset++) {
      x += xValues[rowIndices[offset]] || 0;
      y += yValues[rowIndices[offset]] || 0;
    }
    scores[column] = Math.min(x, y) / Math.sqrt(end - columnStarts[column]);
  }
  const shortlist = selectTopK(scores, SHORTLIST_SIZE);
  return shortlist.map((column) => ({ kind: "document", id: space.documents[column].id }));
}

function scoreCandidate(
  namedBasis: Perspective,
  plotted: number[],
  of: Axis,
): CandidateScore | undefined {
  const vector = getAxisVector(namedBasis.space, of);
  if (!vector) return undefined;
  const coordinates = namedBasis.basis.coordinates(toUnitVector(vector));
  const minCoordinate = Math.min(...plotted.map((index) => coordinates[index]));
  if (plotted.length < 2 || minCoordinate <= 0) return { of, minCoordinate, score: minCoordinate };
  const change = computeBasisChange(namedBasis, vector, plotted as Vector2);
  const relativeResidual = norm(change.residual) / norm(change.vector);
  return { of, minCoordinate, score: minCoordinate / (1 + 3 * relativeResidual) };
}
