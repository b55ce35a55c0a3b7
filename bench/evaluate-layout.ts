import { layoutFaithfulness } from "../src/engine/layout/neighbor-preservation.ts";
import { finish } from "../src/engine/layout/steps.ts";
import { neighbourLayout } from "../src/engine/layout/neighbor-layout.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import { selectTopK } from "../src/engine/space/top-k.ts";
import { readDocuments, OPENSTAX } from "./data.ts";
import type { CheckResult } from "./results.ts";

const NEIGHBOR_COUNT = 10;
/** Every `STRIDE`-th paragraph is a query against all the others. */
const STRIDE = 10;
const MIN_RATIO = 0.95;
/** Four standard errors of the engine's sample of 500. */
const PRESERVATION_TOLERANCE = 0.4;

/** Checks the t-SNE layout of openstax/ in `dataDirectory`, with the book as the label. */
export async function evaluateLayout(dataDirectory: string): Promise<CheckResult[]> {
  const documents = await readDocuments(dataDirectory, OPENSTAX);
  const space = await buildSpace(documents);
  const positions = finish(neighbourLayout(space, { of: "documents" })).positions!;

  const totals = { queried: 0, inSpace: 0, inLayout: 0, preserved: 0 };
  for (let row = 0; row < documents.length; row += STRIDE) {
    const vector = space.vector(space.getDocumentTermCounts(row));
    if (!vector) continue;
    const [inSpace, inLayout] = [
      space.documentTable.getCosines(vector),
      computeNegatedSquaredDistances(positions, row),
    ].map((scores) => selectTopK(scores, NEIGHBOR_COUNT, (other) => other !== row));
    const hasSameBook = (other: number): boolean =>
      documents[other].metadata.label === documents[row].metadata.label;
    totals.queried++;
    totals.inSpace += inSpace.filter(hasSameBook).length;
    totals.inLayout += inLayout.filter(hasSameBook).length;
    totals.preserved += inLayout.filter((other) => inSpace.includes(other)).length;
  }

  const formatFraction = (count: number): string =>
    (count / (NEIGHBOR_COUNT * totals.queried)).toFixed(3);
  const ratio = totals.inLayout / totals.inSpace;
  const preserved = totals.preserved / totals.queried;
  const reported = finish(layoutFaithfulness(space, "documents", positions)).kept;
  return [
    {
      name: "OpenStax, the 10 nearest that share a paragraph's book",
      passed: ratio >= MIN_RATIO,
      detail:
        `${formatFraction(totals.inLayout)} in the layout against ${formatFraction(totals.inSpace)} in ${space.k} ` +
        `dimensions (${(100 * ratio).toFixed(1)}%), over ${totals.queried} paragraphs`,
    },
    {
      name: "OpenStax, the 10 nearest that the layout keeps",
      passed: Math.abs(reported - preserved) <= PRESERVATION_TOLERANCE,
      detail: `${reported.toFixed(2)} as the map states it, ${preserved.toFixed(2)} by brute force`,
    },
  ];
}

function computeNegatedSquaredDistances(positions: Float32Array, row: number): Float64Array {
  const [x, y] = positions.subarray(2 * row);
  return new Float64Array(positions.length / 2).map(
    (_, other) => -((positions[2 * other] - x) ** 2 + (positions[2 * other + 1] - y) ** 2),
  );
}
