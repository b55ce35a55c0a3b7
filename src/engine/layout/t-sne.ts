import { WasmArena } from "../linalg/kernels/wasm-arena.ts";
import type { NeighborLists } from "./neighbor-graph.ts";
import { Repulsion } from "./repulsion.ts";
import { forEachRange, type Steps } from "./steps.ts";

/** Point i has `size` neighbors, from offset i × size, with weights that sum to 1. */
export interface Affinities {
  size: number;
  neighbors: Int32Array;
  weights: Float32Array;
}

const MAX_BISECTIONS = 40;
const ENTROPY_TOLERANCE = 0.01;

/** Computes t-SNE's p(j | i): a Gaussian per point, its bandwidth fitted to `perplexity`. */
export function* computeAffinities(
  { size, indices, distances }: NeighborLists,
  perplexity: number,
): Steps<Affinities> {
  const weights = new Float32Array(indices.length);
  const neighbors = indices.slice();
  yield* forEachRange(indices.length / size, 512, (from, to) => {
    for (let point = from; point < to; point++) {
      const start = point * size;
      let end = start + size;
      // An unfilled slot becomes a self-loop with weight 0.
      while (end > start && indices[end - 1] < 0) neighbors[--end] = point;
      fitGaussian(weights.subarray(start, end), distances.subarray(start, end), perplexity);
    }
  });
  return { size, neighbors, weights };
}

function fitGaussian(weights: Float32Array, distances: Float32Array, perplexity: number): void {
  const minDistance = distances[0];
  let precision = 4 / (distances[distances.length - 1] - minDistance || 1);
  let low = 0;
  let high = Infinity;
  let sum = 0;
  for (let step = 0; step < MAX_BISECTIONS; step++) {
    let energy = (sum = 0);
    for (let index = 0; index < weights.length; index++) {
      const exponent = precision * (distances[index] - minDistance);
      sum += weights[index] = Math.exp(-exponent);
      energy += weights[index] * exponent;
    }
    const entropyError = Math.log(sum / perplexity) + energy / sum;
    if (Math.abs(entropyError) < ENTROPY_TOLERANCE) break;
    if (entropyError > 0) low = precision;
    else high = precision;
    precision = high === Infinity ? 2 * precision : (low + high) / 2;
  }
  for (let index = 0; index < weights.length; index++) weights[index] /= sum;
}

export interface Schedule {
  iterations: number;
  /** The attraction multiplier at the start, and after the first third of the iterations. */
  exaggeration: { first: number; last: number };
}

const MOMENTUM = 0.8;
const MIN_GAIN = 0.01;
/** The limit on a coordinate's change per iteration, which prevents divergence. */
const MAX_STEP = 5;

/**
 * t-SNE's gradient descent (van der Maaten and Hinton, 2008), on (x, y) pairs in place. The learning
 * rate is the number of points over the exaggeration, as in Belkina et al. (2019).
 */
export function* runGradientDescent(
  positions: Float32Array,
  { size, neighbors, weights }: Affinities,
  { iterations, exaggeration: { first, last } }: Schedule,
  onProgress?: (fraction: number) => void,
): Steps<void> {
  const count = positions.length / 2;
  const repulsion = new Repulsion(count);
  const arena = new WasmArena();
  const edges = [arena.storeInt32(neighbors), arena.storeFloat32(weights), size] as const;
  const [forces, points] = [arena.allocate(2 * count), arena.allocate(2 * count)];
  const attractiveForces = arena.viewFloat32(forces, 2 * count);
  const repulsiveForces = new Float32Array(2 * count);
  const velocities = new Float32Array(2 * count);
  const gains = new Float32Array(2 * count).fill(1);
  yield;
  for (let iteration = 0; iteration < iterations; iteration++) {
    yield* repulsion.compute(positions, repulsiveForces);
    attractiveForces.fill(0);
    arena.viewFloat32(points, 2 * count).set(positions);
    yield* forEachRange(count, 16384, (from, to) =>
      arena.kernels.attract(forces, points, ...edges, from, to),
    );
    const exaggeration = last * (first / last) ** Math.max(0, 1 - (3 * iteration) / iterations);
    const learningRate = count / exaggeration;
    updatePositions(positions, attractiveForces, repulsiveForces, learningRate, velocities, gains);
    onProgress?.((iteration + 1) / iterations);
  }
}

/** One momentum step. A gain grows while its direction holds, and shrinks on reversal. */
function updatePositions(
  positions: Float32Array,
  attractiveForces: Float32Array,
  repulsiveForces: Float32Array,
  learningRate: number,
  velocities: Float32Array,
  gains: Float32Array,
): void {
  for (let offset = 0; offset < positions.length; offset++) {
    // Halved, since pᵢⱼ is the mean of p(j | i) and p(i | j), and an edge acts on both endpoints.
    const force = attractiveForces[offset] / 2 + learningRate * repulsiveForces[offset];
    const gain = force * velocities[offset] > 0 ? gains[offset] + 0.2 : gains[offset] * 0.8;
    gains[offset] = gain < MIN_GAIN ? MIN_GAIN : gain;
    const velocity = MOMENTUM * velocities[offset] + gains[offset] * force;
    velocities[offset] = Math.abs(velocity) > MAX_STEP ? Math.sign(velocity) * MAX_STEP : velocity;
    positions[offset] += velocities[offset];
  }
}

/** Centers interleaved (x, y) pairs in place, and scales them to the root-mean-square `radius`. */
export function standardizePositions(positions: Float32Array, radius: number): Float32Array {
  const count = positions.length / 2;
  let [meanX, meanY, squares] = [0, 0, 0];
  for (let offset = 0; offset < positions.length; offset += 2) {
    meanX += positions[offset];
    meanY += positions[offset + 1];
  }
  meanX /= count;
  meanY /= count;
  for (let offset = 0; offset < positions.length; offset += 2) {
    const x = (positions[offset] -= meanX);
    const y = (positions[offset + 1] -= meanY);
    squares += x * x + y * y;
  }
  const scale = squares > 0 ? radius / Math.sqrt(squares / count) : 0;
  for (let offset = 0; offset < positions.length; offset++) positions[offset] *= scale;
  return positions;
}
