// A panel is a row-major float32 matrix of eight columns; a tile is a row-major 8 × 8 matrix. The
// two products keep eight accumulators in registers, which hides the latency of multiply-add.
import { multiplyAdd, ROW_BYTES } from "./simd";

/** Stores a row of a tile in float64. */
function storeAsFloat64(address: usize, low: v128, high: v128): void {
  v128.store(address, f64x2.promote_low_f32x4(low), 0);
  v128.store(address, f64x2.promote_low_f32x4(v128.shuffle<f64>(low, low, 1, 1)), 16);
  v128.store(address, f64x2.promote_low_f32x4(high), 32);
  v128.store(address, f64x2.promote_low_f32x4(v128.shuffle<f64>(high, high, 1, 1)), 48);
}

/** tile = leftᵀ · right, summed in float32 and stored in float64. */
export function innerProducts(
  tile: usize,
  left: usize,
  right: usize,
  from: usize,
  to: usize,
): void {
  for (let half: usize = 0; half < 2; half++) {
    let low0 = f32x4.splat(0),
      high0 = low0;
    let low1 = f32x4.splat(0),
      high1 = low1;
    let low2 = f32x4.splat(0),
      high2 = low2;
    let low3 = f32x4.splat(0),
      high3 = low3;
    const end = right + to * ROW_BYTES;
    let address = left + from * ROW_BYTES + half * 16;
    for (let row = right + from * ROW_BYTES; row < end; row += ROW_BYTES, address += ROW_BYTES) {
      const low = v128.load(row),
        high = v128.load(row, 16);
      let factor = v128.load32_splat(address, 0);
      low0 = multiplyAdd(factor, low, low0);
      high0 = multiplyAdd(factor, high, high0);
      factor = v128.load32_splat(address, 4);
      low1 = multiplyAdd(factor, low, low1);
      high1 = multiplyAdd(factor, high, high1);
      factor = v128.load32_splat(address, 8);
      low2 = multiplyAdd(factor, low, low2);
      high2 = multiplyAdd(factor, high, high2);
      factor = v128.load32_splat(address, 12);
      low3 = multiplyAdd(factor, low, low3);
      high3 = multiplyAdd(factor, high, high3);
    }
    const out = tile + half * 256;
    storeAsFloat64(out, low0, high0);
    storeAsFloat64(out + 64, low1, high1);
    storeAsFloat64(out + 128, low2, high2);
    storeAsFloat64(out + 192, low3, high3);
  }
}

/** target += source · tile, four rows at a time: panels are padded to a multiple of four rows. */
export function addProduct(
  target: usize,
  source: usize,
  tile: usize,
  from: usize,
  to: usize,
): void {
  for (let row = from; row < to; row += 4) {
    const out = target + row * ROW_BYTES;
    let low0 = v128.load(out, 0),
      high0 = v128.load(out, 16);
    let low1 = v128.load(out, 32),
      high1 = v128.load(out, 48);
    let low2 = v128.load(out, 64),
      high2 = v128.load(out, 80);
    let low3 = v128.load(out, 96),
      high3 = v128.load(out, 112);
    let address = source + row * ROW_BYTES;
    for (let tileRow = tile; tileRow < tile + 8 * ROW_BYTES; tileRow += ROW_BYTES, address += 4) {
      const low = v128.load(tileRow),
        high = v128.load(tileRow, 16);
      let factor = v128.load32_splat(address, 0);
      low0 = multiplyAdd(factor, low, low0);
      high0 = multiplyAdd(factor, high, high0);
      factor = v128.load32_splat(address, 32);
      low1 = multiplyAdd(factor, low, low1);
      high1 = multiplyAdd(factor, high, high1);
      factor = v128.load32_splat(address, 64);
      low2 = multiplyAdd(factor, low, low2);
      high2 = multiplyAdd(factor, high, high2);
      factor = v128.load32_splat(address, 96);
      low3 = multiplyAdd(factor, low, low3);
      high3 = multiplyAdd(factor, high, high3);
    }
    v128.store(out, low0, 0);
    v128.store(out, high0, 16);
    v128.store(out, low1, 32);
    v128.store(out, high1, 48);
    v128.store(out, low2, 64);
    v128.store(out, high2, 80);
    v128.store(out, low3, 96);
    v128.store(out, high3, 112);
  }
}

/** The upper triangle of panelᵀ · panel, in float64, since it squares the condition number. */
export function gram(tile: usize, panel: usize, from: usize, to: usize): void {
  const end = panel + to * ROW_BYTES;
  for (let i: usize = 0; i < 8; i += 2) {
    for (let j = i; j < 8; j += 2) {
      let upper = f64x2.splat(0),
        lower = upper;
      for (let row = panel + from * ROW_BYTES; row < end; row += ROW_BYTES) {
        const left = f64x2.promote_low_f32x4(v128.load64_zero(row + i * 4));
        const right = f64x2.promote_low_f32x4(v128.load64_zero(row + j * 4));
        upper = f64x2.add(upper, f64x2.mul(v128.shuffle<f64>(left, left, 0, 0), right));
        lower = f64x2.add(lower, f64x2.mul(v128.shuffle<f64>(left, left, 1, 1), right));
      }
      v128.store(tile + (i * 8 + j) * 8, upper);
      v128.store(tile + (i * 8 + j) * 8, lower, 64);
    }
  }
}

/**
 * Forward substitution in place. Each column in turn is added to the later ones, times its row of
 * the strictly upper triangular tile. The tile's last row, otherwise empty, then scales the columns.
 */
export function solveTriangular(panel: usize, tile: usize, from: usize, to: usize): void {
  const end = panel + to * ROW_BYTES;
  for (let row = panel + from * ROW_BYTES; row < end; row += ROW_BYTES) {
    let low = v128.load(row),
      high = v128.load(row, 16);
    let factor = v128.shuffle<f32>(low, low, 0, 0, 0, 0);
    low = multiplyAdd(factor, v128.load(tile, 0), low);
    high = multiplyAdd(factor, v128.load(tile, 16), high);
    factor = v128.shuffle<f32>(low, low, 1, 1, 1, 1);
    low = multiplyAdd(factor, v128.load(tile, 32), low);
    high = multiplyAdd(factor, v128.load(tile, 48), high);
    factor = v128.shuffle<f32>(low, low, 2, 2, 2, 2);
    low = multiplyAdd(factor, v128.load(tile, 64), low);
    high = multiplyAdd(factor, v128.load(tile, 80), high);
    factor = v128.shuffle<f32>(low, low, 3, 3, 3, 3);
    high = multiplyAdd(factor, v128.load(tile, 112), high);
    factor = v128.shuffle<f32>(high, high, 0, 0, 0, 0);
    high = multiplyAdd(factor, v128.load(tile, 144), high);
    factor = v128.shuffle<f32>(high, high, 1, 1, 1, 1);
    high = multiplyAdd(factor, v128.load(tile, 176), high);
    factor = v128.shuffle<f32>(high, high, 2, 2, 2, 2);
    high = multiplyAdd(factor, v128.load(tile, 208), high);
    v128.store(row, f32x4.mul(low, v128.load(tile, 224)));
    v128.store(row, f32x4.mul(high, v128.load(tile, 240)), 16);
  }
}

/** Adds `count` float64 tables into the first, in order. `from` and `to` index their tiles. */
export function addTables(tables: usize, count: usize, tiles: usize, from: usize, to: usize): void {
  for (let table: usize = 1; table < count; table++) {
    const other = tables + table * tiles * 512;
    for (let offset = from * 512; offset < to * 512; offset += 16) {
      v128.store(tables + offset, f64x2.add(v128.load(tables + offset), v128.load(other + offset)));
    }
  }
}

export function clear(panel: usize, from: usize, to: usize): void {
  memory.fill(panel + from * ROW_BYTES, 0, (to - from) * ROW_BYTES);
}

/** target = a · x + b · y. `target` may alias `x` or `y`. */
export function combine(
  target: usize,
  a: f32,
  x: usize,
  b: f32,
  y: usize,
  from: usize,
  to: usize,
): void {
  const xFactor = f32x4.splat(a),
    yFactor = f32x4.splat(b);
  for (let offset = from * ROW_BYTES; offset < to * ROW_BYTES; offset += 16) {
    v128.store(
      target + offset,
      multiplyAdd(xFactor, v128.load(x + offset), f32x4.mul(yFactor, v128.load(y + offset))),
    );
  }
}

/** Copies `width` scaled panel columns into a row-major matrix. `target` starts at row `from`. */
export function gatherColumns(
  target: usize,
  columns: usize,
  scales: usize,
  width: usize,
  from: usize,
  to: usize,
): void {
  for (let row = from; row < to; row++, target += width * 4) {
    for (let x: usize = 0; x < width * 4; x += 4) {
      const value = load<f32>(load<usize>(columns + x) + row * ROW_BYTES);
      // Adding 0 turns −0 into 0.
      store<f32>(target + x, value * load<f32>(scales + x) + 0);
    }
  }
}
