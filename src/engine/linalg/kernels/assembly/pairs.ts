// Sums over pairs of points. No fused multiply-add is used, so both builds are bit-identical.
import { addLanes } from "./simd";

/**
 * target[i][j] = ‖left i − right j‖², in exact integers. `left` and `right` list the addresses of
 * int16 vectors of `bytes` bytes (a multiple of 16), padded to multiples of 2 and 4 entries.
 */
export function squaredDistances(
  target: usize,
  left: usize,
  right: usize,
  rightCount: usize,
  bytes: usize,
  from: usize,
  to: usize,
): void {
  for (let i = from; i < to; i += 2) {
    const upper = load<usize>(left + i * 4),
      lower = load<usize>(left + i * 4, 4);
    for (let j: usize = 0; j < rightCount; j += 4) {
      const right0 = load<usize>(right + j * 4),
        right1 = load<usize>(right + j * 4, 4),
        right2 = load<usize>(right + j * 4, 8),
        right3 = load<usize>(right + j * 4, 12);
      let upper0 = i32x4.splat(0),
        lower0 = upper0;
      let upper1 = i32x4.splat(0),
        lower1 = upper1;
      let upper2 = i32x4.splat(0),
        lower2 = upper2;
      let upper3 = i32x4.splat(0),
        lower3 = upper3;
      for (let offset: usize = 0; offset < bytes; offset += 16) {
        const a = v128.load(upper + offset),
          b = v128.load(lower + offset);
        let other = v128.load(right0 + offset);
        upper0 = addSquares(upper0, i16x8.sub(a, other));
        lower0 = addSquares(lower0, i16x8.sub(b, other));
        other = v128.load(right1 + offset);
        upper1 = addSquares(upper1, i16x8.sub(a, other));
        lower1 = addSquares(lower1, i16x8.sub(b, other));
        other = v128.load(right2 + offset);
        upper2 = addSquares(upper2, i16x8.sub(a, other));
        lower2 = addSquares(lower2, i16x8.sub(b, other));
        other = v128.load(right3 + offset);
        upper3 = addSquares(upper3, i16x8.sub(a, other));
        lower3 = addSquares(lower3, i16x8.sub(b, other));
      }
      const out = target + (i * rightCount + j) * 4;
      v128.store(out, addPairs(addPairs(upper0, upper1), addPairs(upper2, upper3)));
      v128.store(
        out + rightCount * 4,
        addPairs(addPairs(lower0, lower1), addPairs(lower2, lower3)),
      );
    }
  }
}

function addSquares(sums: v128, values: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(values, values));
}

/** a₀ + a₁, a₂ + a₃, b₀ + b₁, b₂ + b₃. */
function addPairs(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7));
}

/**
 * t-SNE's repulsion. With w = 1 / (1 + d²), each point's force is Σ mass w² (point − source), and the
 * result is Σ mass w over all pairs. Points and forces are (x, y) pairs. The sources' xs, ys and masses
 * are padded to a multiple of four.
 */
export function repel(
  forces: usize,
  points: usize,
  xs: usize,
  ys: usize,
  masses: usize,
  sourceCount: usize,
  from: usize,
  to: usize,
): f64 {
  const one = f32x4.splat(1);
  let total: f64 = 0;
  for (let point = from; point < to; point++) {
    const x = v128.load32_splat(points + point * 8),
      y = v128.load32_splat(points + point * 8, 4);
    let forceX = f32x4.splat(0),
      forceY = forceX,
      sum = forceX;
    for (let offset: usize = 0; offset < sourceCount * 4; offset += 16) {
      const dx = f32x4.sub(x, v128.load(xs + offset)),
        dy = f32x4.sub(y, v128.load(ys + offset));
      const w = f32x4.div(one, f32x4.add(f32x4.add(one, f32x4.mul(dx, dx)), f32x4.mul(dy, dy)));
      const weighted = f32x4.mul(w, v128.load(masses + offset));
      const repulsion = f32x4.mul(weighted, w);
      sum = f32x4.add(sum, weighted);
      forceX = f32x4.add(forceX, f32x4.mul(repulsion, dx));
      forceY = f32x4.add(forceY, f32x4.mul(repulsion, dy));
    }
    store<f32>(forces + point * 8, addLanes(forceX));
    store<f32>(forces + point * 8, addLanes(forceY), 4);
    total += addLanes(sum);
  }
  return total;
}

/**
 * t-SNE's attraction. Each point has `size` edges. An edge adds weight · w · (other − point) to the
 * point's force and subtracts it from the other's.
 */
export function attract(
  forces: usize,
  points: usize,
  neighbors: usize,
  weights: usize,
  size: usize,
  from: usize,
  to: usize,
): void {
  const one = f32x4.splat(1);
  for (let point = from; point < to; point++) {
    const position = v128.load64_zero(points + point * 8);
    let sum = f32x4.splat(0);
    for (let edge = point * size * 4, end = edge + size * 4; edge < end; edge += 4) {
      const other = load<usize>(neighbors + edge) * 8;
      const difference = f32x4.sub(v128.load64_zero(points + other), position);
      const squares = f32x4.mul(difference, difference);
      const distance = f32x4.add(squares, v128.shuffle<f32>(squares, squares, 1, 0, 3, 2));
      const weight = v128.load32_splat(weights + edge);
      const attraction = f32x4.div(f32x4.mul(weight, difference), f32x4.add(one, distance));
      sum = f32x4.add(sum, attraction);
      v128.store64_lane(forces + other, f32x4.sub(v128.load64_zero(forces + other), attraction), 0);
    }
    const force = forces + point * 8;
    v128.store64_lane(force, f32x4.add(v128.load64_zero(force), sum), 0);
  }
}
