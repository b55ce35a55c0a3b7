import { DEFAULT_SEED } from "../../baselines/samplers.ts";
import { assertPositiveInteger, InputError } from "../../input-error.ts";
import { createRandom, type Random } from "../../random.ts";
import { cosine, type Vector } from "../../space/vectors.ts";
import { createDistribution, type Distribution } from "../../statistics/distribution.ts";

/** The parameters of Hu et al.'s Figure 4. */
export const FIGURE_4 = { dimensions: 300, shared: 150, echoed: 37 };

export interface SimulationOptions {
  /** The length of each vector. Default: 300. */
  dimensions?: number;
  /** The number of dimensions in which expectation B equals expectation A. Default: 150. */
  shared?: number;
  /** The number of other dimensions in which answer C equals A. Default: 37. */
  echoed?: number;
  /** The number of random triples. Default: 2,000. */
  runs?: number;
  /** Default: 1. */
  seed?: number;
}

/** The distributions of the answer's cosines with A and with B. */
export interface Separation {
  withA: Distribution;
  withB: Distribution;
  /** The difference of the two means, in pooled standard deviations. */
  dPrime: number;
}

export interface ContextSimulation {
  /** The vectors of the first run. The shared dimensions come first, then the echoed ones. */
  sample: Record<"a" | "b" | "c", Vector>;
  all: Separation;
  differing: Separation;
}

/**
 * Simulates how well the cosine identifies which of two random expectations an answer partly
 * copies, on all dimensions and on those where the expectations differ (Hu et al., Figures 4 and
 * 5).
 * @param options See `SimulationOptions`.
 * @throws InputError If `runs` is not an integer of at least 2, or `shared` and `echoed` do not fit
 * in `dimensions`.
 */
export function simulateContext(options: SimulationOptions = {}): ContextSimulation {
  const { dimensions, shared, echoed } = { ...FIGURE_4, ...options };
  const { runs = 2000, seed = DEFAULT_SEED } = options;
  assertPositiveInteger("runs", runs);
  if (runs < 2) throw new InputError(`\`runs\` must be at least 2; received ${runs}.`);
  const areCounts = [dimensions, shared, echoed].every((n) => Number.isInteger(n) && n >= 0);
  if (!areCounts || shared + Math.max(echoed, 2) > dimensions) {
    throw new InputError(
      `\`dimensions\`, \`shared\` and \`echoed\` must be non-negative integers with shared + max(echoed, 2) ≤ dimensions; received ${dimensions}, ${shared} and ${echoed}.`,
    );
  }

  const random = createRandom(seed);
  const [a, b, c] = [0, 1, 2].map(() => new Float64Array(dimensions));
  const cosines = [0, 1, 2, 3].map(() => new Float64Array(runs));
  let sample: ContextSimulation["sample"] | undefined;
  for (let run = 0; run < runs; run++) {
    for (const segment of [a, b.subarray(shared), c]) fillNormal(segment, random);
    b.set(a.subarray(0, shared));
    c.set(a.subarray(shared, shared + echoed), shared);
    sample ??= { a: a.slice(), b: b.slice(), c: c.slice() };
    cosines[0][run] = cosine(a, c)!;
    cosines[1][run] = cosine(b, c)!;
    // Eq. 17 at δ = 0 drops exactly the dimensions in which A equals B.
    cosines[2][run] = cosine(a.subarray(shared), c.subarray(shared))!;
    cosines[3][run] = cosine(b.subarray(shared), c.subarray(shared))!;
  }
  return {
    sample: sample!,
    all: measureSeparation(cosines[0], cosines[1]),
    differing: measureSeparation(cosines[2], cosines[3]),
  };
}

function measureSeparation(cosinesA: Float64Array, cosinesB: Float64Array): Separation {
  const [withA, withB] = [cosinesA, cosinesB].map(createDistribution);
  const pooledDeviation = Math.hypot(withA.deviation, withB.deviation) / Math.SQRT2;
  return { withA, withB, dPrime: (withA.mean - withB.mean) / pooledDeviation };
}

/** Fills `vector` with standard normal values by Marsaglia's polar method. */
function fillNormal(vector: Vector, random: Random): void {
  for (let index = 0; index < vector.length;) {
    const u = 2 * random() - 1;
    const v = 2 * random() - 1;
    const squaredRadius = u * u + v * v;
    if (squaredRadius >= 1 || squaredRadius === 0) continue;
    const scale = Math.sqrt((-2 * Math.log(squaredRadius)) / squaredRadius);
    vector[index++] = u * scale;
    if (index < vector.length) vector[index++] = v * scale;
  }
}
