/**
 * Returns the maximum total over all assignments, or −∞ if there is none. A score of −∞ excludes a
 * pair.
 */
export function solveByBruteForce(
  scores: ArrayLike<number>[],
  { perPaper, load }: { perPaper: number; load: number },
) {
  const loads = Array.from(scores[0], () => 0);
  function searchMaxTotal(paper: number, assignedCount: number, firstReviewer: number): number {
    if (paper === scores.length) return 0;
    if (assignedCount === perPaper) return searchMaxTotal(paper + 1, 0, 0);
    let maxTotal = -Infinity;
    for (let reviewer = firstReviewer; reviewer < loads.length; reviewer++) {
      if (loads[reviewer] === load || scores[paper][reviewer] === -Infinity) continue;
      loads[reviewer]++;
      maxTotal = Math.max(
        maxTotal,
        scores[paper][reviewer] + searchMaxTotal(paper, assignedCount + 1, reviewer + 1),
      );
      loads[reviewer]--;
    }
    return maxTotal;
  }
  return searchMaxTotal(0, 0, 0);
}
