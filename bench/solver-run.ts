// The code that the solver benchmark times, both in a Chromium worker and in Node.
import { buildSpace, toMatrixMarket, truncatedSvd } from "../src/index.ts";
import { getRow, type SparseMatrix } from "../src/engine/linalg/matrices.ts";
import type { TruncatedSvd } from "../src/engine/linalg/truncated-svd.ts";
import { addScaled } from "../src/engine/space/vectors.ts";

export interface SolverRequest {
  texts: string[];
  dimensions: number;
  weighting: "default" | "log-entropy";
  runs: number;
  /** Whether to measure accuracy and return the matrix, both of which are slow. */
  isChecked: boolean;
}

export interface SolverTimes {
  /** One for each run. */
  svdSeconds: number[];
  spaceSeconds: number[];
  weightingSeconds: number[];
  singularValues: number[];
  checked?: Accuracy & { matrixMarket: string };
}

export async function timeSolver({
  texts,
  runs,
  isChecked,
  ...settings
}: SolverRequest): Promise<SolverTimes> {
  const times: SolverTimes = {
    svdSeconds: [],
    spaceSeconds: [],
    weightingSeconds: [],
    singularValues: [],
  };
  const getElapsedSeconds = (start: number): number => (performance.now() - start) / 1000;
  for (let run = 0; run < runs; run++) {
    const spaceStart = performance.now();
    const space = await buildSpace(texts, {
      ...settings,
      onProgress: ({ stage }) => {
        if (stage === "decomposing") times.weightingSeconds[run] ??= getElapsedSeconds(spaceStart);
      },
    });
    times.spaceSeconds.push(getElapsedSeconds(spaceStart));

    const { matrix } = space.model.weights;
    const svdStart = performance.now();
    const svd = await truncatedSvd(matrix, settings.dimensions);
    times.svdSeconds.push(getElapsedSeconds(svdStart));
    times.singularValues = Array.from(svd.singularValues);
    if (isChecked && run === runs - 1) {
      times.checked = { ...measureAccuracy(matrix, svd), matrixMarket: toMatrixMarket(space) };
    }
  }
  return times;
}

interface Accuracy {
  /** The maximum of ‖A v − σ u‖ / σ and ‖Aᵀ u − σ v‖ / σ. */
  residual: number;
  /** The largest entry of |Uᵀ U − I|. */
  orthonormality: number;
}

/** In float64, with none of the solver's kernels. */
function measureAccuracy(matrix: SparseMatrix, svd: TruncatedSvd): Accuracy {
  const { singularValues, leftVectors, rightVectors } = svd;
  const rank = singularValues.length;
  const [left, right] = [leftVectors, rightVectors].map((vectors) =>
    Array.from({ length: vectors.rows }, (_, row) =>
      singularValues.map((sigma, dimension) => -sigma * vectors.values[row * rank + dimension]),
    ),
  );
  for (let column = 0; column < matrix.columns; column++) {
    for (
      let index = matrix.columnStarts[column];
      index < matrix.columnStarts[column + 1];
      index++
    ) {
      const row = matrix.rowIndices[index];
      addScaled(left[row], getRow(rightVectors, column), matrix.values[index]);
      addScaled(right[column], getRow(leftVectors, row), matrix.values[index]);
    }
  }
  const residuals = [left, right].flatMap((rows) =>
    Array.from(
      singularValues,
      (sigma, dimension) =>
        Math.sqrt(rows.reduce((sum, row) => sum + row[dimension] ** 2, 0)) / sigma,
    ),
  );

  const gram = Array.from(singularValues, (_, dimension) =>
    new Float64Array(dimension + 1).fill(-1, dimension),
  );
  for (let row = 0; row < leftVectors.rows; row++) {
    const u = getRow(leftVectors, row);
    gram.forEach((sums, dimension) => addScaled(sums, u, u[dimension]));
  }
  const errors = gram.map((sums) => Math.max(...sums.map(Math.abs)));
  return { residual: Math.max(...residuals), orthonormality: Math.max(...errors) };
}
