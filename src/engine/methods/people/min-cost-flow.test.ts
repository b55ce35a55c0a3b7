import { expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { CONFLICT_SCORE, solveAssignment } from "./min-cost-flow.ts";
import { solveByBruteForce } from "./testing/brute-force.ts";

function createRandomCase(seed) {
  const random = createRandom(seed);
  const drawInteger = (max) => 1 + Math.floor(random() * max);
  const [papers, reviewers] = [drawInteger(6), 1 + drawInteger(4)];
  const perPaper = drawInteger(Math.min(3, reviewers - 1));
  const popularity = Array.from({ length: reviewers }, () => random());
  // Every third case has only three distinct scores, to produce ties.
  const drawScore = (bias) => (seed % 3 === 0 ? drawInteger(3) / 3 : bias + random() - 1);
  const scores = Array.from({ length: papers }, () => {
    const row = Float64Array.from(popularity, drawScore);
    for (let remaining = drawInteger(reviewers - perPaper + 1) - 1; remaining > 0; remaining--) {
      row[Math.floor(random() ** 2 * reviewers)] = CONFLICT_SCORE;
    }
    return row;
  });
  const load = Math.max(1, Math.ceil((papers * perPaper) / reviewers) + drawInteger(4) - 2);
  return { scores, perPaper, load };
}

function verifyAndSumScores(scores, { reviewers }, { perPaper, load }) {
  const loads = Array.from(scores[0], () => 0);
  for (const reviewer of reviewers.flat()) loads[reviewer]++;
  expect(Math.max(...loads)).toBeLessThanOrEqual(load);
  expect(reviewers.map((indices) => [indices.length, new Set(indices).size])).toEqual(
    scores.map(() => [perPaper, perPaper]),
  );
  return reviewers
    .flatMap((indices, paper) => indices.map((index) => scores[paper][index]))
    .reduce((a, b) => a + b);
}

test("on 1,500 small cases the total or the minimum feasible load matches brute force", async () => {
  let infeasibleCount = 0;
  for (let seed = 0; seed < 1500; seed++) {
    const { scores, ...limits } = createRandomCase(seed);
    const best = solveByBruteForce(scores, limits);
    const solution = await solveAssignment(scores, limits);
    if (best > -Infinity) {
      expect(verifyAndSumScores(scores, solution, limits), `seed ${seed}`).toBeCloseTo(best, 9);
      continue;
    }
    infeasibleCount++;
    let minLoad = limits.load;
    while (solveByBruteForce(scores, { ...limits, load: minLoad }) === -Infinity) minLoad++;
    expect(solution, `seed ${seed}`).toEqual({ minLoad });
  }
  expect(infeasibleCount).toBeGreaterThan(100);
  expect(infeasibleCount).toBeLessThan(750);
});

test("a paper gives up its best reviewer to one that needs them more", async () => {
  const scores = [Float64Array.of(0.9, 0.8), Float64Array.of(0.7, 0.1)];
  expect(await solveAssignment(scores, { perPaper: 1, load: 1 })).toEqual({
    reviewers: [[1], [0]],
  });
});

// From scipy.optimize.linprog (HiGHS) on the same scores.
test.each([
  { reviewers: 40, load: 15, total: 858.37580474 },
  { reviewers: 150, load: 5, total: 953.50649454 },
])(
  "200 papers and $reviewers reviewers reach the linear programme's optimum",
  async ({ reviewers, load, total }) => {
    const scores = Array.from({ length: 200 }, (_, paper) =>
      Float64Array.from({ length: reviewers }, (__, index) =>
        paper % reviewers === index
          ? CONFLICT_SCORE
          : Math.sin((paper + 1) * (index + 2) ** 1.5) ** 3 + index / reviewers,
      ),
    );
    const limits = { perPaper: 3, load };
    expect(verifyAndSumScores(scores, await solveAssignment(scores, limits), limits)).toBeCloseTo(
      total,
      6,
    );
  },
);
