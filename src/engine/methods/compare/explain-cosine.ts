import { getRow } from "../../linalg/matrices.ts";
import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { addScaled, clampCosine, dot, norm, type Vector } from "../../space/vectors.ts";
import type { TermCounts } from "../../text/lexicon.ts";

export interface CosineExplanation {
  cosine: number;
  /** The terms with the largest absolute contributions. A final `undefined` is the remainder. */
  termsA: (string | undefined)[];
  termsB: (string | undefined)[];
  /** The contribution of `[termsA[i], termsB[j]]` (Hu et al., Eq. 11). They sum to `cosine`. */
  pairParts: number[][];
  /** The contribution of each of the k dimensions. They sum to `cosine`. */
  dimensionParts: number[];
  /** The cosine at k = 1, 2, … up to the number of computed dimensions. */
  acrossK: (number | undefined)[];
}

interface TermComponent {
  term: string | undefined;
  /** The term's component of the unit text vector. */
  vector: Vector;
}

/**
 * Decomposes the cosine of two texts by term pair and by dimension.
 * @param a A string, or counts by term index.
 * @param b The other text.
 * @param options.mostTerms The number of terms listed for each text before the rest are merged.
 * Default: 10.
 * @returns Undefined if either text has no vector.
 */
export function explainCosine(
  space: Space,
  a: string | TermCounts,
  b: string | TermCounts,
  { mostTerms = 10 } = {},
): CosineExplanation | undefined {
  const [vectorA, vectorB] = [space.vector(a), space.vector(b)];
  if (!vectorA || !vectorB) return undefined;
  const normProduct = norm(vectorA) * norm(vectorB);
  const componentsA = splitIntoComponents(space, a, vectorA, vectorB, mostTerms);
  const componentsB = splitIntoComponents(space, b, vectorB, vectorA, mostTerms);
  return {
    cosine: clampCosine(dot(vectorA, vectorB) / normProduct),
    termsA: componentsA.map(({ term }) => term),
    termsB: componentsB.map(({ term }) => term),
    pairParts: componentsA.map((componentA) =>
      componentsB.map((componentB) => dot(componentA.vector, componentB.vector)),
    ),
    dimensionParts: Array.from(
      vectorA,
      (value, dimension) => (value * vectorB[dimension]) / normProduct,
    ),
    acrossK: computeCosinesAcrossK(space, a, b),
  };
}

/** Splits `textVector` into its largest term contributions and one remainder. */
function splitIntoComponents(
  space: Space,
  text: string | TermCounts,
  textVector: Vector,
  otherVector: Vector,
  maxTermCount: number,
): TermComponent[] {
  const length = norm(textVector);
  const components = Array.from(space.getLocalWeights(text), ([term, weight]) => {
    const vector = new Float64Array(space.k);
    addScaled(vector, getRow(space.wordTable.matrix, term), weight / length);
    return { term: space.terms[term], vector };
  });
  const contributions = components.map(({ vector }) => Math.abs(dot(vector, otherVector)));
  // A remainder of one term is listed by name.
  const topComponents = selectTopK(
    contributions,
    components.length > maxTermCount + 1 ? maxTermCount : maxTermCount + 1,
  ).map((index) => components[index]);
  if (topComponents.length === components.length) return topComponents;
  const remainder = textVector.map((value) => value / length);
  for (const { vector } of topComponents) addScaled(remainder, vector, -1);
  return [...topComponents, { term: undefined, vector: remainder }];
}

/** Returns the cosine of `a` and `b` at k = 1, 2, … up to the number of computed dimensions. */
export function computeCosinesAcrossK(
  space: Space,
  a: string | TermCounts,
  b: string | TermCounts,
): (number | undefined)[] {
  const weights = [space.getLocalWeights(a), space.getLocalWeights(b)];
  const [fullA, fullB] = weights.map((termWeights) =>
    space.wordTable.sumRows(termWeights, space.dimensions),
  );
  if (!fullA || !fullB) return Array.from({ length: space.dimensions }, () => undefined);
  let [product, squaresA, squaresB, haveVectors] = [0, 0, 0, false];
  return Array.from(fullA, (value, dimension) => {
    product += value * fullB[dimension];
    squaresA += value ** 2;
    squaresB += fullB[dimension] ** 2;
    haveVectors ||= weights.every((termWeights) =>
      space.wordTable.sumRows(termWeights, dimension + 1),
    );
    return haveVectors ? clampCosine(product / Math.sqrt(squaresA * squaresB)) : undefined;
  });
}
