// Row r of a sparse matrix has the int32 indices and float32 values in [starts[r], starts[r + 1]).
import { multiplyAdd, ROW_BYTES } from "./simd";

/** Long rows are summed in blocks, or float32 loses three digits on a very frequent term. */
const RUN_BYTES: usize = 128 * 4;

/** target = sparse · source, both panels. */
export function sparseTimesPanel(
  target: usize,
  starts: usize,
  indices: usize,
  values: usize,
  source: usize,
  from: usize,
  to: usize,
): void {
  for (let row = from; row < to; row++) {
    let entry = load<usize>(starts + row * 4) * 4;
    const end = load<usize>(starts + row * 4, 4) * 4;
    let lowTotal = f32x4.splat(0),
      highTotal = lowTotal;
    while (entry < end) {
      const runEnd = min(end, entry + RUN_BYTES);
      let low = f32x4.splat(0),
        high = low,
        secondLow = low,
        secondHigh = low;
      // Unrolled by two, to break the multiply-add dependency chain.
      for (; entry + 4 < runEnd; entry += 8) {
        const address = source + load<usize>(indices + entry) * ROW_BYTES;
        const value = v128.load32_splat(values + entry);
        low = multiplyAdd(value, v128.load(address), low);
        high = multiplyAdd(value, v128.load(address, 16), high);
        const secondAddress = source + load<usize>(indices + entry, 4) * ROW_BYTES;
        const secondValue = v128.load32_splat(values + entry, 4);
        secondLow = multiplyAdd(secondValue, v128.load(secondAddress), secondLow);
        secondHigh = multiplyAdd(secondValue, v128.load(secondAddress, 16), secondHigh);
      }
      if (entry < runEnd) {
        const address = source + load<usize>(indices + entry) * ROW_BYTES;
        const value = v128.load32_splat(values + entry);
        low = multiplyAdd(value, v128.load(address), low);
        high = multiplyAdd(value, v128.load(address, 16), high);
        entry += 4;
      }
      lowTotal = f32x4.add(lowTotal, f32x4.add(low, secondLow));
      highTotal = f32x4.add(highTotal, f32x4.add(high, secondHigh));
    }
    v128.store(target + row * ROW_BYTES, lowTotal);
    v128.store(target + row * ROW_BYTES, highTotal, 16);
  }
}

/** target = sparse · source, with rows of `width` numbers. The target starts at row `from`. */
export function sparseTimesRows(
  target: usize,
  starts: usize,
  indices: usize,
  values: usize,
  source: usize,
  width: usize,
  from: usize,
  to: usize,
): void {
  const rowBytes = width * 4;
  for (let row = from; row < to; row++, target += rowBytes) {
    memory.fill(target, 0, rowBytes);
    const end = load<usize>(starts + row * 4, 4) * 4;
    // Unrolled by four, to overlap the loads of the source rows. Padding entries have the value 0.
    for (let entry = load<usize>(starts + row * 4) * 4; entry < end; entry += 16) {
      const address0 = source + load<usize>(indices + entry) * rowBytes,
        address1 = source + load<usize>(indices + min(entry + 4, end - 4)) * rowBytes,
        address2 = source + load<usize>(indices + min(entry + 8, end - 4)) * rowBytes,
        address3 = source + load<usize>(indices + min(entry + 12, end - 4)) * rowBytes;
      const value0 = load<f32>(values + entry),
        value1 = entry + 4 < end ? load<f32>(values + entry, 4) : <f32>0,
        value2 = entry + 8 < end ? load<f32>(values + entry, 8) : <f32>0,
        value3 = entry + 12 < end ? load<f32>(values + entry, 12) : <f32>0;
      const factor0 = f32x4.splat(value0),
        factor1 = f32x4.splat(value1),
        factor2 = f32x4.splat(value2),
        factor3 = f32x4.splat(value3);
      let x: usize = 0;
      for (; x + 16 <= rowBytes; x += 16) {
        let sum = multiplyAdd(factor0, v128.load(address0 + x), v128.load(target + x));
        sum = multiplyAdd(factor1, v128.load(address1 + x), sum);
        sum = multiplyAdd(factor2, v128.load(address2 + x), sum);
        v128.store(target + x, multiplyAdd(factor3, v128.load(address3 + x), sum));
      }
      for (; x < rowBytes; x += 4) {
        let sum = load<f32>(target + x) + value0 * load<f32>(address0 + x);
        sum += value1 * load<f32>(address1 + x);
        sum += value2 * load<f32>(address2 + x);
        store<f32>(target + x, sum + value3 * load<f32>(address3 + x));
      }
    }
  }
}
