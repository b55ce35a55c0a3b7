import { InputError } from "../../../engine/input-error.ts";
import type { Progress } from "../../../engine/job.ts";
import { holdOut, type HoldOutSplit } from "../../../engine/methods/languages/held-out.ts";
import { listLanguages, separateLanguages } from "../../../engine/methods/languages/segments.ts";
import type { Settings } from "../../../engine/settings.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Stages } from "../../../engine/space/model.ts";
import { Space } from "../../../engine/space/space.ts";
import type { CorpusDocument } from "../../../engine/text/document.ts";
import { readTestPairs } from "../../../formats/languages/read-test-pairs.ts";
import { noEdits } from "../../../runtime/build-config.ts";
import { runBuildInWorkers } from "../../../runtime/build-in-workers.ts";
import { runBuild, type BuildInput } from "../../../runtime/run-build.ts";
import { getMultilingualSpace, type Site } from "./overview.ts";

// The held-out test needs its own spaces, because the corpus's space was trained on every pair.

export interface TestPlan extends Site {
  /** One in `every` aligned texts is held out. */
  every: number;
  /** An unparsed table of translations, for an unaligned corpus. */
  pairs?: string;
}

export interface TestProgress {
  /** 1 once the aligned space is built, and 2 once the unaligned one is. */
  builtCount: number;
  /** Completed fraction of the current decomposition. */
  fraction?: number;
  /** The reason that the unaligned build failed. The aligned space remains usable. */
  unalignedError?: string;
}

interface TestSpaces {
  split?: HoldOutSplit;
  aligned?: Space;
  unaligned?: Space;
}

const PROGRESS_INTERVAL_MS = 150;
/** In characters. A smaller corpus builds in less time than a worker takes to start. */
const MIN_WORKER_BUILD_LENGTH = 100_000;

/** Returns the record that `buildTestSpaces` fills. It outlives a cancellation, so a test resumes. */
export const getTestSpaces = memoizeBySpace(
  "model",
  (_space, _plan: TestPlan): TestSpaces => ({}),
  { isPinned: true },
);

/** Builds the aligned and then the unaligned space, and streams the progress. */
export async function* buildTestSpaces(
  corpusSpace: Space,
  plan: TestPlan,
  signal: AbortSignal,
): AsyncGenerator<TestProgress> {
  const space = await getMultilingualSpace(corpusSpace, plan);
  const spaces = getTestSpaces(space, plan);
  const { training } = (spaces.split ??= await splitCorpus(space, plan));
  for (const [builtCount, name] of (["aligned", "unaligned"] as const).entries()) {
    if (spaces[name]) continue;
    let fraction = 0;
    const onProgress = (progress: Progress): void => {
      fraction = progress.stage === "decomposing" ? progress.fraction : 0;
    };
    yield { builtCount };
    const documents = name === "aligned" ? training : separateLanguages(training);
    const build = buildTestSpace(documents, space.model.settings, { signal, onProgress }).then(
      (result) => (spaces[name] = result),
    );
    try {
      while (!(await Promise.race([build, waitForTimeout(PROGRESS_INTERVAL_MS)]))) {
        yield { builtCount, fraction };
      }
    } catch (error) {
      if (name === "aligned" || !(error instanceof InputError)) throw error;
      return yield { builtCount, unalignedError: error.message };
    }
  }
  yield { builtCount: 2 };
}

function waitForTimeout(durationMs: number): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, durationMs));
}

async function splitCorpus(
  { documents }: Space,
  { every, pairs }: TestPlan,
): Promise<HoldOutSplit> {
  const testPairs = pairs === undefined ? [] : await readTestPairs(pairs, listLanguages(documents));
  const split = holdOut([...documents, ...testPairs], { every });
  if (split.heldOut.length < 2) {
    throw new InputError(`Holding out one in ${every} takes at least ${2 * every} aligned texts.`);
  }
  return split;
}

async function buildTestSpace(
  documents: CorpusDocument[],
  settings: Settings,
  job: Parameters<typeof runBuildInWorkers>[1],
): Promise<Space> {
  // With the documents given, the source is never read.
  const source = { kind: "files" as const, filesId: "", files: [], options: {} };
  const input: BuildInput = {
    buildConfig: { source, edits: noEdits, settings },
    cached: { corpus: { documents } },
    siteUrl: "",
  };
  const isLarge =
    documents.reduce((sum, { text }) => sum + text.length, 0) >= MIN_WORKER_BUILD_LENGTH;
  const result = await (isLarge ? runBuildInWorkers : runBuild)(input, job);
  if ("failure" in result) throw new InputError(result.failure.message);
  return Space.open({ documents, settings, ...(result.computed as Stages) });
}
