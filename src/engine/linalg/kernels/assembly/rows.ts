import { addLanes, multiplyAdd } from "./simd";

/** target[i] = (the first `length` numbers of row i) · vector. A row has `width` numbers. */
export function rowProducts(
  target: usize,
  rows: usize,
  width: usize,
  vector: usize,
  length: usize,
  from: usize,
  to: usize,
): void {
  const bytes = length * 4;
  // Four interleaved read streams double the throughput. The last row is repeated as padding.
  const quarter = (to - from + 3) / 4;
  for (let i0 = from; i0 < from + quarter; i0++) {
    const i1 = min(i0 + quarter, to - 1),
      i2 = min(i1 + quarter, to - 1),
      i3 = min(i2 + quarter, to - 1);
    const row0 = rows + i0 * width * 4,
      row1 = rows + i1 * width * 4,
      row2 = rows + i2 * width * 4,
      row3 = rows + i3 * width * 4;
    let low0 = f32x4.splat(0),
      high0 = low0;
    let low1 = f32x4.splat(0),
      high1 = low1;
    let low2 = f32x4.splat(0),
      high2 = low2;
    let low3 = f32x4.splat(0),
      high3 = low3;
    let offset: usize = 0;
    for (; offset + 32 <= bytes; offset += 32) {
      const low = v128.load(vector + offset),
        high = v128.load(vector + offset, 16);
      low0 = multiplyAdd(v128.load(row0 + offset), low, low0);
      high0 = multiplyAdd(v128.load(row0 + offset, 16), high, high0);
      low1 = multiplyAdd(v128.load(row1 + offset), low, low1);
      high1 = multiplyAdd(v128.load(row1 + offset, 16), high, high1);
      low2 = multiplyAdd(v128.load(row2 + offset), low, low2);
      high2 = multiplyAdd(v128.load(row2 + offset, 16), high, high2);
      low3 = multiplyAdd(v128.load(row3 + offset), low, low3);
      high3 = multiplyAdd(v128.load(row3 + offset, 16), high, high3);
    }
    store<f32>(target + i0 * 4, addTail(f32x4.add(low0, high0), row0, vector, offset, bytes));
    store<f32>(target + i1 * 4, addTail(f32x4.add(low1, high1), row1, vector, offset, bytes));
    store<f32>(target + i2 * 4, addTail(f32x4.add(low2, high2), row2, vector, offset, bytes));
    store<f32>(target + i3 * 4, addTail(f32x4.add(low3, high3), row3, vector, offset, bytes));
  }
}

/** Returns the sum of the lanes, plus the scalar products from byte `offset` on. */
function addTail(sums: v128, row: usize, vector: usize, offset: usize, bytes: usize): f32 {
  let sum = addLanes(sums);
  for (; offset < bytes; offset += 4) sum += load<f32>(row + offset) * load<f32>(vector + offset);
  return sum;
}
