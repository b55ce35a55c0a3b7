import type { IdRuns } from "../definition.ts";

/** Leading zeros, and digits beyond the 15 that a double holds exactly, stay in the prefix. */
const NUMERIC_SUFFIX = /(?:[1-9]\d{0,14}|0)$/;

/**
 * Encodes ids compactly enough for a link. Consecutive ids that differ only in a final number are
 * one run: their prefix, then the differences between the numbers. "d7", "d9" is ["d", [7, 2]].
 */
export function encodeIds(ids: string[]): IdRuns {
  const runs: IdRuns = [];
  let previousNumber = 0;
  for (const id of ids) {
    const suffix = NUMERIC_SUFFIX.exec(id);
    if (!suffix) {
      runs.push(id);
      continue;
    }
    const [prefix, number] = [id.slice(0, suffix.index), Number(suffix[0])];
    const run = runs.at(-1);
    if (Array.isArray(run) && run[0] === prefix) run[1].push(number - previousNumber);
    else runs.push([prefix, [number]]);
    previousNumber = number;
  }
  return runs;
}

export function decodeIds(runs: IdRuns): string[] {
  return runs.flatMap((run) => {
    if (typeof run === "string") return run;
    const [prefix, differences] = run;
    let number = 0;
    return differences.map((difference) => prefix + (number += difference));
  });
}
