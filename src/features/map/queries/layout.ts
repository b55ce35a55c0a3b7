import { yieldToEventLoop } from "../../../engine/job.ts";
import { clusters, type ClusterLevel } from "../../../engine/layout/clusters.ts";
import { neighbourLayout } from "../../../engine/layout/neighbor-layout.ts";
import {
  layoutFaithfulness,
  type PreservationScore,
} from "../../../engine/layout/neighbor-preservation.ts";
import { getTermProminence } from "../../../engine/methods/term-prominence.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { getModelId, type PointSet } from "../../../runtime/shared/points.ts";
import type { KeyedPayload } from "./keyed-payload.ts";
import { createPlotPoints, type PlotPoints } from "./plot-points.ts";

interface LayoutRequest {
  kind: Item["kind"];
  seed: number;
}

export interface LayoutPlot extends PlotPoints {
  /** The progress of the embedding, from 0 to 1. */
  fraction: number;
}

export interface Clusters {
  modelId: number;
  kind: Item["kind"];
  levels: ClusterLevel[];
}

export type NeighborPreservation = PreservationScore & { kind: Item["kind"]; k: number };

/** `aspectRatio` is the drawn length of an x unit over that of a y unit. */
type DrawnPoints = KeyedPayload<{ modelId: number; set: PointSet; aspectRatio: number }>;

/** A generator that outlives its query, so that the same request resumes it after a cancellation. */
interface Computation<Progress, Result> {
  steps: Generator<Progress, Result>;
  lastStep?: IteratorResult<Progress, Result>;
}

const UPDATE_INTERVAL_MS = 250;

const getLayoutComputation = memoizeBySpace(
  "k",
  (space, kind: Item["kind"], seed: number) => ({
    steps: neighbourLayout(space, { of: `${kind}s`, seed }),
  }),
  { maxEntries: 4 },
);

const getClusterComputation = memoizeBySpace(
  "k",
  (space, kind: Item["kind"], seed: number) => ({
    steps: clusters(space, { of: `${kind}s`, seed }),
  }),
  { maxEntries: 4 },
);

/** Yields the t-SNE embedding: the initial positions, periodic updates, and the final positions. */
export async function* streamLayout(
  space: Space,
  { kind, seed }: LayoutRequest,
  signal: AbortSignal,
): AsyncGenerator<LayoutPlot> {
  const computation = getLayoutComputation(space, kind, seed);
  let nextUpdateTime = 0;
  for (;;) {
    const { done, value } = await runStep(computation, signal);
    const { positions, fraction } = value;
    if (!positions || (!done && performance.now() < nextUpdateTime)) continue;
    const x = new Float32Array(positions.length / 2).map((_, row) => positions[2 * row]);
    const y = x.map((_, row) => positions[2 * row + 1]);
    const prominence = kind === "term" ? getTermProminence(space, x.slice().fill(1)) : undefined;
    yield { ...createPlotPoints(space, [{ kind, x, y, prominence }], ["x", "y"]), fraction };
    if (done) return;
    nextUpdateTime = performance.now() + UPDATE_INTERVAL_MS;
  }
}

/** Advances the embedding to its initial positions, for the prefetch. */
export async function prepareLayout(
  space: Space,
  request: LayoutRequest,
  signal: AbortSignal,
): Promise<void> {
  await streamLayout(space, request, signal).next();
}

export async function* streamClusters(
  space: Space,
  { kind, seed }: LayoutRequest,
  signal: AbortSignal,
): AsyncGenerator<Clusters> {
  const levels = await runAllSteps(getClusterComputation(space, kind, seed), signal);
  yield { modelId: getModelId(space), kind, levels };
}

/** Measures the points as drawn. Yields `undefined` if they belong to an earlier build. */
export async function* streamPreservation(
  space: Space,
  { content: { modelId, set, aspectRatio } }: DrawnPoints,
  signal: AbortSignal,
): AsyncGenerator<NeighborPreservation | undefined> {
  if (modelId !== getModelId(space)) return yield undefined;
  const positions = new Float32Array(2 * set.x.length);
  for (let row = 0; row < set.x.length; row++) {
    positions[2 * row] = aspectRatio * set.x[row];
    positions[2 * row + 1] = set.y[row];
  }
  const steps = layoutFaithfulness(space, `${set.kind}s`, positions);
  yield { ...(await runAllSteps({ steps }, signal)), kind: set.kind, k: space.k };
}

/** Lets other queries and a cancellation in, then runs one step. A finished computation repeats its last. */
async function runStep<Progress, Result>(
  computation: Computation<Progress, Result>,
  signal: AbortSignal,
): Promise<IteratorResult<Progress, Result>> {
  await yieldToEventLoop();
  signal.throwIfAborted();
  if (!computation.lastStep?.done) computation.lastStep = computation.steps.next();
  return computation.lastStep;
}

async function runAllSteps<Result>(
  computation: Computation<void, Result>,
  signal: AbortSignal,
): Promise<Result> {
  for (;;) {
    const step = await runStep(computation, signal);
    if (step.done) return step.value;
  }
}
