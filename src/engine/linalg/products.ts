import { WasmArena, type Address } from "./kernels/wasm-arena.ts";
import { getRow, type DenseMatrix, type SparseMatrix } from "./matrices.ts";

/** The result is copied out of WebAssembly in batches, to avoid a second full copy. */
const BATCH_ROWS = 128;

/** Aᵀ D: row j of the result is Σᵢ A[i, j] · (row i of D). */
export function multiplyTransposed(sparse: SparseMatrix, dense: DenseMatrix): DenseMatrix {
  if (sparse.rows !== dense.rows) {
    throw new RangeError(`The operands have ${sparse.rows} and ${dense.rows} rows, which differ.`);
  }
  const width = dense.columns;
  const { usedRows, rowIndices } = renumberUsedRows(sparse);
  const arena = new WasmArena();
  const packed = arena.storeSparse({ ...sparse, rowIndices });
  const batch = arena.allocate(BATCH_ROWS * width);
  const source = arena.allocate(usedRows.length * width);
  const sourceValues = arena.viewFloat32(source, usedRows.length * width);
  usedRows.forEach((row, index) => sourceValues.set(getRow(dense, row), index * width));

  const values = new Float32Array(sparse.columns * width);
  for (let from = 0; from < sparse.columns; from += BATCH_ROWS) {
    const to = Math.min(from + BATCH_ROWS, sparse.columns);
    arena.kernels.sparseTimesRows(batch, ...packed, source, width, from, to);
    values.set(arena.viewFloat32(batch, (to - from) * width), from * width);
  }
  return { rows: sparse.columns, columns: width, values };
}

/** Compacts the row indices, so that only the dense rows in use are copied into the arena. */
function renumberUsedRows(sparse: SparseMatrix): { usedRows: number[]; rowIndices: Int32Array } {
  const usedRows: number[] = [];
  const localRows = new Int32Array(sparse.rows).fill(-1);
  const rowIndices = new Int32Array(sparse.columnStarts[sparse.columns]);
  for (let entry = 0; entry < rowIndices.length; entry++) {
    const row = sparse.rowIndices[entry];
    if (localRows[row] < 0) localRows[row] = usedRows.push(row) - 1;
    rowIndices[entry] = localRows[row];
  }
  return { usedRows, rowIndices };
}

/** Returns left · right. Only the first `right.rows` columns of `left` are read. */
export function multiplyDense(left: DenseMatrix, right: DenseMatrix): DenseMatrix {
  return multiplyTransposed(transposeToSparse(left, right.rows), right);
}

/** Returns the transpose of the first `length` columns, in CSC format. */
export function transposeToSparse(
  { rows, columns, values }: DenseMatrix,
  length: number,
): SparseMatrix {
  const columnStarts = new Int32Array(rows + 1);
  const rowIndices = new Int32Array(rows * length);
  const nonzeros = new Float64Array(rows * length);
  let entryCount = 0;
  for (let row = 0; row < rows; row++) {
    for (let x = 0; x < length; x++) {
      if (values[row * columns + x] === 0) continue;
      rowIndices[entryCount] = x;
      nonzeros[entryCount++] = values[row * columns + x];
    }
    columnStarts[row + 1] = entryCount;
  }
  return {
    rows: length,
    columns: rows,
    columnStarts,
    rowIndices: rowIndices.subarray(0, entryCount),
    values: nonzeros.subarray(0, entryCount),
  };
}

export interface ScannableMatrix extends DenseMatrix {
  /** Returns each row's dot product with `direction`, over its first `direction.length` columns. */
  multiplyVector?: (direction: Float32Array) => Float32Array;
  /** Equals `multiplyTransposed(weights, this)`, without copying the rows into another arena. */
  combineRows?: (weights: SparseMatrix) => DenseMatrix;
}

/** Runtimes limit the number of WebAssembly memories, so smaller matrices use none. */
const MIN_WASM_CELLS = 1_000_000;

/** Returns a zero matrix. A large one is in WebAssembly memory, where scans are faster. */
export function createScannableMatrix(rows: number, columns: number): ScannableMatrix {
  const cells = rows * columns;
  if (cells < MIN_WASM_CELLS) return { rows, columns, values: new Float32Array(cells) };
  const arena = new WasmArena();
  // Allocate everything now, since growing the memory would detach `values`.
  const allocate = (length: number): Address => arena.allocate(length);
  const [source, target, operand] = [cells, rows, columns].map(allocate);
  const [sums, starts] = [BATCH_ROWS * columns, BATCH_ROWS + 1].map(allocate);
  const [indices, weights] = [rows, rows].map(allocate);

  function combineRows(sparse: SparseMatrix): DenseMatrix {
    const { columns: count, columnStarts, rowIndices, values } = sparse;
    const result = new Float32Array(count * columns);
    for (let from = 0, to = 0; from < count; from = to) {
      const first = columnStarts[from];
      // One column always fits, since it has at most `rows` entries.
      do to++;
      while (to < Math.min(count, from + BATCH_ROWS) && columnStarts[to + 1] - first <= rows);
      const batchStarts = columnStarts.subarray(from, to + 1).map((start) => start - first);
      arena.viewInt32(starts, BATCH_ROWS + 1).set(batchStarts);
      arena.viewInt32(indices, rows).set(rowIndices.subarray(first, columnStarts[to]));
      arena.viewFloat32(weights, rows).set(values.subarray(first, columnStarts[to]));
      arena.kernels.sparseTimesRows(sums, starts, indices, weights, source, columns, 0, to - from);
      result.set(arena.viewFloat32(sums, (to - from) * columns), from * columns);
    }
    return { rows: count, columns, values: result };
  }

  function multiplyVector(direction: Float32Array): Float32Array {
    arena.viewFloat32(operand, columns).set(direction);
    arena.kernels.rowProducts(target, source, columns, operand, direction.length, 0, rows);
    return arena.viewFloat32(target, rows).slice();
  }

  return { rows, columns, values: arena.viewFloat32(source, cells), combineRows, multiplyVector };
}
