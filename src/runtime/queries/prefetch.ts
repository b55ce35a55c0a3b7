import { prepareBaselines } from "../../engine/baselines/baseline.ts";
import { yieldToEventLoop } from "../../engine/job.ts";
import type { Space } from "../../engine/space/space.ts";

/** More document coordinates than this take too much time and memory to compute speculatively. */
const MAX_COORDINATE_COUNT = 50_000_000;

/** Computes the vectors and baselines that most views need. Returns false if the space is too large. */
export async function prepareVectors(space: Space): Promise<boolean> {
  if (space.documents.length * space.dimensions > MAX_COORDINATE_COUNT) return false;
  space.wordTable.getNorms(space.k);
  await yieldToEventLoop();
  const { documentTable } = space;
  await yieldToEventLoop();
  documentTable.getNorms(space.k);
  await prepareBaselines(space);
  return true;
}
