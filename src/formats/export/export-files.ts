import type { Space } from "../../engine/space/space.ts";
import { writeLabels, type ItemKind } from "./labels.ts";
import { writeMatrixCsv, writeMatrixMarket, writeSvdlibc, type MatrixOptions } from "./matrix.ts";
import {
  writeProjectorMetadata,
  writeProjectorVectors,
  writeVectorsCsv,
  writeWord2vec,
} from "./vectors.ts";
import { writeVocabularyCsv } from "./vocabulary.ts";

/** An export format with its option: `values` for a matrix, or `side` for vectors. */
export type ExportRequest =
  | ({ format: "matrix-csv" | "matrix-market" | "svdlibc" } & MatrixOptions)
  | { format: "vectors-csv" | "projector" | "word2vec"; side: ItemKind }
  | { format: "vocabulary" | "python" };

/**
 * Exports the vectors, matrix or vocabulary of a space.
 * @param space The space. Vectors use its current `k` and query settings.
 * @param request The format and its option.
 * @returns The text of each file by name, as lazily generated chunks that can be iterated once.
 */
export function exportFiles(
  space: Space,
  request: ExportRequest,
): Record<string, Iterable<string>> {
  const labels = {
    "terms.txt": writeLabels(space, "terms"),
    "documents.txt": writeLabels(space, "documents"),
  };
  switch (request.format) {
    case "matrix-csv":
      return { "matrix.csv": writeMatrixCsv(space, request) };
    case "matrix-market":
      return { "matrix.mtx": writeMatrixMarket(space, request), ...labels };
    case "svdlibc":
      return { "matrix.st": writeSvdlibc(space, request), ...labels };
    case "vectors-csv":
      return { "vectors.csv": writeVectorsCsv(space, request.side) };
    case "projector":
      return {
        "vectors.tsv": writeProjectorVectors(space, request.side),
        "metadata.tsv": writeProjectorMetadata(space, request.side),
      };
    case "word2vec":
      return { "vectors.txt": writeWord2vec(space, request.side) };
    case "vocabulary":
      return { "vocabulary.csv": writeVocabularyCsv(space) };
    case "python":
      return {
        "recompute.py": [PYTHON_SCRIPT],
        "singular-values.txt": space.singularValues.map((sigma) => `${sigma}\n`),
        "matrix.mtx": writeMatrixMarket(space),
        ...labels,
      };
  }
}

/** Exits with status 1 if the adjacent matrix.mtx and singular-values.txt disagree. */
const PYTHON_SCRIPT = `"""Recomputes the singular values that LSA Explorer found. Needs NumPy and SciPy."""
import warnings
from pathlib import Path

import numpy as np
from scipy.io import mmread
from scipy.sparse.linalg import svds

warnings.filterwarnings("ignore", ".*spmatrix")  # either type of sparse matrix will do
here = Path(__file__).parent
A = mmread(here / "matrix.mtx").tocsr()  # weighted; rows as in terms.txt, columns as in documents.txt
theirs = np.loadtxt(here / "singular-values.txt", ndmin=1)
k = len(theirs)

if min(A.shape) <= 2 * k + 1:  # too small for the sparse solver
    ours = np.linalg.svd(A.toarray(), compute_uv=False)[:k]
else:
    ours = np.sort(svds(A, k, return_singular_vectors=False, random_state=0))[::-1]

for dimension, sigma in enumerate(ours, 1):
    print(dimension, f"{sigma:.7g}")
error = np.max(np.abs(ours - theirs) / ours)
print(f"Largest relative difference from LSA Explorer: {error:.1e}")
raise SystemExit(int(error > 1e-4))
`;
