import { createYielder } from "../../job.ts";

/** Papers × reviewers. `CONFLICT_SCORE` excludes a pair. */
export type Scores = Float64Array[];

export const CONFLICT_SCORE = -Infinity;

export type Solution =
  /** Reviewer indices for each paper. */
  | { reviewers: number[][] }
  /** The problem is infeasible, and this is the minimum feasible `load`. */
  | { minLoad: number };

/**
 * Maximizes the total score with `perPaper` distinct reviewers per paper and at most `load` papers
 * per reviewer. Every paper must have `perPaper` eligible reviewers. Solves a minimum-cost flow by
 * successive shortest paths.
 */
export async function solveAssignment(
  scores: Scores,
  { perPaper, load }: { perPaper: number; load: number },
): Promise<Solution> {
  if (scores.length === 0) return { reviewers: [] };
  const yieldIfDue = createYielder();
  let minLoad = Math.max(load, Math.ceil((scores.length * perPaper) / scores[0].length));
  // If `load` is infeasible, only the minimum load is needed, and equal scores find it fastest.
  const rows =
    minLoad > load
      ? scores.map((row) => row.map((score) => (score > CONFLICT_SCORE ? 0 : score)))
      : scores;

  const solver = new MinCostFlowSolver(rows, await estimatePrices(rows, perPaper, minLoad));
  for (let round = 0; round < perPaper; round++) {
    for (let paper = 0; paper < rows.length; paper++) {
      // If there is no augmenting path, `minLoad` is infeasible for the papers assigned so far.
      while (!solver.addReviewer(paper, minLoad)) {
        if (++minLoad > rows.length)
          throw new RangeError(`Paper ${paper} has fewer than ${perPaper} eligible reviewers.`);
      }
      await yieldIfDue();
    }
  }
  if (minLoad > load) return { minLoad };
  while (solver.fillSpareCapacity(load)) await yieldIfDue();
  return { reviewers: solver.reviewersByPaper };
}

/** Smaller improvements are rounding errors, and relaxing them could create a cycle. */
const EPSILON = 1e-11;
const NONE = -1;

/**
 * A partial assignment with a dual price per reviewer. Invariant: each paper has the reviewers with
 * the maximum score minus price. The assignment is optimal once only reviewers at full load have a
 * positive price (complementary slackness).
 */
class MinCostFlowSolver {
  readonly reviewersByPaper: number[][];
  private readonly papersByReviewer: number[][];
  private readonly scores: Float64Array[];
  private readonly prices: Float64Array;
  /** Per search: each reviewer's shortest-path distance, and the preceding paper on that path. */
  private readonly distances: Float64Array;
  private readonly previousPapers: Int32Array;
  /** Per search: each paper's shortest-path distance, and the preceding reviewer on that path. */
  private readonly paperDistances: Float64Array;
  private readonly previousReviewers: Int32Array;
  /** Per search: a copy of `prices`, with Infinity for settled reviewers. */
  private readonly unsettledPrices: Float64Array;

  constructor(scores: Float64Array[], prices: Float64Array) {
    this.scores = scores;
    this.prices = prices;
    this.reviewersByPaper = scores.map(() => []);
    this.papersByReviewer = Array.from(prices, () => []);
    this.unsettledPrices = new Float64Array(prices.length);
    this.distances = new Float64Array(prices.length);
    this.previousPapers = new Int32Array(prices.length);
    this.paperDistances = new Float64Array(scores.length);
    this.previousReviewers = new Int32Array(scores.length);
  }

  /** Adds a reviewer to `paper`. False if no augmenting path reaches one below `load`. */
  addReviewer(paper: number, load: number): boolean {
    this.startSearch();
    this.distances.fill(Infinity);
    this.relaxEdges(paper, 0, NONE);
    return (
      this.augmentShortestPath((reviewer) => this.papersByReviewer[reviewer].length < load) !==
      undefined
    );
  }

  /**
   * Gives a paper to a reviewer below `load` with a positive price, or zeroes that price. Returns
   * false if there is no such reviewer.
   */
  fillSpareCapacity(load: number): boolean {
    const { prices, papersByReviewer } = this;
    const isOverpriced = (reviewer: number): boolean =>
      prices[reviewer] > EPSILON && papersByReviewer[reviewer].length < load;
    if (!papersByReviewer.some((_, reviewer) => isOverpriced(reviewer))) return false;
    this.startSearch();
    // Every reviewer is a source, at a distance equal to their price.
    this.distances.set(prices);
    this.previousPapers.fill(NONE);
    const distance = this.augmentShortestPath(isOverpriced)!;
    for (let reviewer = 0; reviewer < prices.length; reviewer++) prices[reviewer] -= distance;
    return true;
  }

  private startSearch(): void {
    this.paperDistances.fill(Infinity);
    this.unsettledPrices.set(this.prices);
  }

  /**
   * Runs Dijkstra's algorithm to the nearest target and augments along the path. Returns its
   * length, or `undefined` if there is no path.
   */
  private augmentShortestPath(isTarget: (reviewer: number) => boolean): number | undefined {
    const { scores, prices, unsettledPrices, distances, paperDistances } = this;
    for (
      let reviewer = this.findNearestReviewer(isTarget);
      reviewer !== NONE;
      reviewer = this.findNearestReviewer(isTarget)
    ) {
      if (isTarget(reviewer)) {
        for (let other = 0; other < prices.length; other++) {
          if (unsettledPrices[other] === Infinity)
            prices[other] += distances[reviewer] - distances[other];
        }
        this.augmentPath(reviewer);
        return distances[reviewer];
      }
      unsettledPrices[reviewer] = Infinity;
      for (const paper of this.papersByReviewer[reviewer]) {
        const distance = distances[reviewer] + scores[paper][reviewer] - prices[reviewer];
        if (distance < paperDistances[paper] - EPSILON) this.relaxEdges(paper, distance, reviewer);
      }
    }
    return undefined;
  }

  /** Relaxes the edges from `paper` to the reviewers not assigned to it. */
  private relaxEdges(paper: number, paperDistance: number, previousReviewer: number): void {
    const { unsettledPrices, distances, previousPapers } = this;
    const row = this.scores[paper];
    const assigned = this.reviewersByPaper[paper];
    this.paperDistances[paper] = paperDistance;
    this.previousReviewers[paper] = previousReviewer;
    for (let reviewer = 0; reviewer < row.length; reviewer++) {
      const distance = paperDistance - row[reviewer] + unsettledPrices[reviewer];
      if (distance < distances[reviewer] && !assigned.includes(reviewer)) {
        distances[reviewer] = distance;
        previousPapers[reviewer] = paper;
      }
    }
  }

  /** Returns the unsettled reviewer with the minimum distance, preferring a target on ties. */
  private findNearestReviewer(isTarget: (reviewer: number) => boolean): number {
    const { unsettledPrices, distances } = this;
    let nearest = NONE;
    let minDistance = Number.MAX_VALUE;
    for (let reviewer = 0; reviewer < distances.length; reviewer++) {
      const distance = distances[reviewer];
      if (distance > minDistance || unsettledPrices[reviewer] === Infinity) continue;
      if (distance < minDistance || isTarget(reviewer)) nearest = reviewer;
      minDistance = distance;
    }
    return nearest;
  }

  private augmentPath(target: number): void {
    let reviewer = target;
    while (this.previousPapers[reviewer] !== NONE) {
      const paper = this.previousPapers[reviewer];
      this.reviewersByPaper[paper].push(reviewer);
      this.papersByReviewer[reviewer].push(paper);
      reviewer = this.previousReviewers[paper];
      if (reviewer === NONE) return;
      removeItem(this.reviewersByPaper[paper], reviewer);
      removeItem(this.papersByReviewer[reviewer], paper);
    }
  }
}

function removeItem(list: number[], item: number): void {
  list.splice(list.indexOf(item), 1);
}

/** Minimum bid increment ε of each scaling phase, for scores in [−1, 1]. */
const BID_INCREMENTS = [0.02, 0.004, 0.0008];
/** Bounds the bidding, which does not terminate on an infeasible problem. */
const MAX_BIDS_PER_REVIEW = 40;

interface Bid {
  paper: number;
  amount: number;
}

/**
 * Estimates the reviewers' dual prices by Bertsekas's auction algorithm with ε-scaling. They
 * warm-start the exact solver and shorten its augmenting paths.
 */
async function estimatePrices(
  scores: Float64Array[],
  perPaper: number,
  load: number,
): Promise<Float64Array> {
  const prices = new Float64Array(scores[0].length);
  const yieldIfDue = createYielder();
  for (const increment of BID_INCREMENTS) {
    const assigned = scores.map((): number[] => []);
    const bids = Array.from(prices, (): Bid[] => []);
    const queue = scores.flatMap((_, paper) => Array.from({ length: perPaper }, () => paper));
    const maxBids = MAX_BIDS_PER_REVIEW * queue.length;
    for (let iteration = 0; iteration < Math.min(queue.length, maxBids); iteration++) {
      if (iteration % 1024 === 0) await yieldIfDue();
      const paper = queue[iteration];
      const { reviewer, margin } = findBestReviewer(scores[paper], prices, assigned[paper]);
      if (reviewer < 0) continue;
      const reviewerBids = bids[reviewer];
      const amount = prices[reviewer] + margin + increment;
      reviewerBids.splice(reviewerBids.findLastIndex((bid) => bid.amount >= amount) + 1, 0, {
        paper,
        amount,
      });
      assigned[paper].push(reviewer);
      if (reviewerBids.length <= load) continue;
      const outbid = reviewerBids.pop()!;
      prices[reviewer] = outbid.amount;
      assigned[outbid.paper] = assigned[outbid.paper].filter((other) => other !== reviewer);
      queue.push(outbid.paper);
    }
    // Bids overshoot, and the solver corrects a high price much more slowly than a low one.
    const priceOffset = Math.min(...prices) + 2 * increment;
    prices.forEach((price, reviewer) => (prices[reviewer] = Math.max(0, price - priceOffset)));
  }
  return prices;
}

/**
 * Returns the unassigned reviewer with the maximum score minus price, and the margin over the
 * second, capped at 1.
 */
function findBestReviewer(
  row: Float64Array,
  prices: Float64Array,
  assigned: number[],
): { reviewer: number; margin: number } {
  let reviewer = -1;
  let bestValue = -Infinity;
  let secondValue = -Infinity;
  for (let index = 0; index < row.length; index++) {
    const value = row[index] - prices[index];
    if (value <= secondValue || assigned.includes(index)) continue;
    secondValue = Math.min(bestValue, value);
    if (value <= bestValue) continue;
    bestValue = value;
    reviewer = index;
  }
  return { reviewer, margin: Math.min(1, bestValue - secondValue) };
}
