import { InputError, type Remedy } from "../engine/input-error.ts";
import { startStage, type Job } from "../engine/job.ts";
import type { SparseMatrix } from "../engine/linalg/matrices.ts";
import type { SpaceOptions } from "../engine/settings.ts";
import { decomposeMatrix, buildMatrix, type Stages } from "../engine/space/model.ts";
import type { ExampleId } from "../examples/examples.ts";
import { loadExample } from "../examples/load-example.ts";
import { checkSizes } from "../formats/limits.ts";
import type { Corpus } from "../formats/project/documents.ts";
import { applyEdits } from "../formats/project/edits.ts";
import { clearUnreadableFiles } from "../formats/project/files.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import type { ReadReport } from "../formats/read-report.ts";
import { ExampleCache } from "../hosting/example-cache.ts";
import type { BuildConfig, Source } from "./build-config.ts";

export interface BuildParts extends Stages {
  corpus: Corpus;
}

export interface BuildInput {
  buildConfig: BuildConfig;
  /** The parts that are reused from an earlier build. */
  cached: Partial<BuildParts>;
  /** The base URL of the example files. */
  siteUrl: string;
}

/** An error as plain data, because a thrown error loses its `remedies` when it leaves a worker. */
export interface BuildFailure {
  message: string;
  remedies: Remedy<{ options?: ReadOptions; settings?: SpaceOptions }>[];
  /** Set if the files were parsed and a later stage failed. */
  report?: ReadReport;
}

/** `computed` omits the cached parts, so that they are not copied back from the build worker. */
export type BuildResult = { computed: Partial<BuildParts> } | { failure: BuildFailure };

/** The two phases of a build, which may run in different workers. */
export const buildPhases = { prepare: prepareMatrix, solve: solveMatrix };

export async function runBuild(
  input: BuildInput,
  job: Job,
  phases = buildPhases,
): Promise<BuildResult> {
  const prepared = await phases.prepare(input, job);
  if ("failure" in prepared) return prepared;
  const { corpus, weights } = { ...input.cached, ...prepared.computed };
  const solved = await phases.solve(weights!.matrix, input.buildConfig.settings.dimensions, job);
  if ("failure" in solved) return { failure: { ...solved.failure, report: corpus!.report } };
  return { computed: { ...prepared.computed, ...solved.computed } };
}

/** Runs the stages from the source to the weighted matrix. */
async function prepareMatrix(input: BuildInput, job: Job): Promise<BuildResult> {
  const { buildConfig, cached, siteUrl } = input;
  let corpus = cached.corpus;
  try {
    corpus ??= await readSource(buildConfig.source, siteUrl, job);
    const documents = applyEdits(corpus.documents, buildConfig.edits);
    const parts = { corpus, ...(await buildMatrix(documents, buildConfig.settings, job, cached)) };
    return {
      computed: Object.fromEntries(Object.entries(parts).filter(([name]) => !(name in cached))),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failure = toBuildFailure(error, corpus ? "settings" : "options");
    return { failure: { ...failure, report: corpus?.report } };
  }
}

async function solveMatrix(
  matrix: SparseMatrix,
  dimensions: number,
  job: Job,
): Promise<BuildResult> {
  try {
    return { computed: { decomposition: await decomposeMatrix(matrix, dimensions, job) } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { failure: toBuildFailure(error, "settings") };
  }
}

/** `target` says whether the error's suggested fixes change the read options or the settings. */
export function toBuildFailure(
  { message, remedies }: InputError<unknown>,
  target: "options" | "settings",
): BuildFailure {
  const fixes = remedies.map((fix) => ({ ...fix, change: { [target]: fix.change } }));
  return { message, remedies: fixes };
}

export async function readSource(source: Source, siteUrl: string, job: Job): Promise<Corpus> {
  startStage("reading", job);
  if (source.kind === "example") return readExample(source.example, siteUrl, job);
  checkSizes(source.files.map(({ name, content }) => ({ name, size: content.size })));
  const { readCorpus } = await import("../formats/read-corpus.ts");
  const files = await Promise.all(
    clearUnreadableFiles(source.files).map(async ({ name, content }) => ({
      name,
      bytes: new Uint8Array(await content.arrayBuffer()),
    })),
  );
  return readCorpus(files, source.options, job);
}

/** Also saves the example for offline use, since on a first visit no service worker runs yet. */
async function readExample(id: ExampleId, siteUrl: string, job: Job): Promise<Corpus> {
  const files = new Map<string, ArrayBuffer>();
  const documents = await loadExample(id, async (path) => {
    files.set(path, await fetchBytes(new URL(path, siteUrl), job));
    return new TextDecoder().decode(files.get(path));
  });
  const cache = new ExampleCache(new URL(".", siteUrl).href);
  for (const [path, bytes] of files) {
    // The Cache API is absent on plain http, and storage may be blocked or full.
    await cache.saveIfMissing(path, new Blob([bytes])).catch(() => undefined);
  }
  return { documents };
}

async function fetchBytes(url: URL, { signal }: Job): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  if (response?.ok) return response.arrayBuffer();
  signal?.throwIfAborted();
  const cause = response
    ? `the server answered ${response.status}`
    : "the site cannot be reached, and the example is not saved for offline use";
  throw new InputError(`The example could not be fetched: ${cause}.`);
}
