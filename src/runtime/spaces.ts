import { InputError } from "../engine/input-error.ts";
import type { Progress } from "../engine/job.ts";
import { getBuildSize, assertFitsInMemory } from "../engine/space/memory.ts";
import { getReusableStages } from "../engine/space/model.ts";
import { Space } from "../engine/space/space.ts";
import { getFormat } from "../formats/file-types.ts";
import type { Corpus } from "../formats/project/documents.ts";
import { applyEdits } from "../formats/project/edits.ts";
import { runBuildInWorkers } from "./build-in-workers.ts";
import { getDocumentsKey, getSourceKey, type BuildConfig } from "./build-config.ts";
import { restoreParts, withStoredFiles } from "../persistence/restore.ts";
import {
  toBuildFailure,
  runBuild,
  type BuildFailure,
  type BuildInput,
  type BuildParts,
} from "./run-build.ts";
import {
  isSmallCorpus,
  MAX_SMALL_TEXT_LENGTH,
  summarizeSpace,
  type SpaceSummary,
} from "./summary.ts";
import { registerExcludedIds } from "./shared/text-input.ts";

export interface BuildRequest {
  id: string;
  buildConfig: BuildConfig;
  /** The id of a space whose stages may be reused. */
  baseSpaceId?: string;
  /** Returns "cancelled" unless the whole space is stored or cached. */
  onlyIfStored?: boolean;
  siteUrl: string;
}

export type BuildOutcome =
  | { status: "ready"; summary: SpaceSummary; notice?: string }
  | { status: "failed"; failure: BuildFailure }
  | { status: "cancelled" };

export interface SpaceEntry {
  buildConfig: BuildConfig;
  corpus: Corpus;
  space: Space;
}

const spaceEntries = new Map<string, SpaceEntry>();
const buildControllers = new Map<string, AbortController>();

export async function buildSpaceEntry(
  { id, buildConfig, baseSpaceId, onlyIfStored, siteUrl }: BuildRequest,
  onProgress: (progress: Progress) => void,
): Promise<BuildOutcome> {
  const controller = new AbortController();
  const { signal } = controller;
  buildControllers.set(id, controller);
  try {
    const job = { signal, onProgress };
    let notice: string | undefined;
    const cached = await restoreParts(
      { buildConfig, cached: getReusableParts(buildConfig, baseSpaceId), siteUrl },
      job,
      (text) => (notice = text),
    );
    if (onlyIfStored && !cached.decomposition) return { status: "cancelled" };
    // The build would also fail this check, but only after the corpus was copied to its worker.
    if (cached.counts && !cached.decomposition)
      assertFitsInMemory(getBuildSize(cached.counts, buildConfig.settings));
    const input = await withStoredFiles({ buildConfig, cached, siteUrl });
    const result = cached.decomposition
      ? { computed: {} }
      : await (isSmallBuild(input) ? runBuild : runBuildInWorkers)(input, job);
    if ("failure" in result) return { status: "failed", failure: result.failure };
    const { corpus, ...stages } = { ...input.cached, ...result.computed } as BuildParts;
    const documents = applyEdits(corpus.documents, buildConfig.edits);
    const space = await Space.open({ documents, settings: buildConfig.settings, ...stages });
    signal.throwIfAborted();
    registerExcludedIds(space, buildConfig.edits.excluded);
    spaceEntries.set(id, { buildConfig, corpus, space });
    return { status: "ready", summary: summarizeSpace(id, space, corpus.report), notice };
  } catch (error) {
    if (signal.aborted) return { status: "cancelled" };
    if (error instanceof InputError)
      return { status: "failed", failure: toBuildFailure(error, "settings") };
    const message = `The build stopped. ${error instanceof Error ? error.message : String(error)}`;
    return { status: "failed", failure: { message, remedies: [] } };
  } finally {
    buildControllers.delete(id);
  }
}

/** Cancels the space's build if it is still running, and frees its memory. */
export function releaseSpaceEntry(id: string): void {
  buildControllers.get(id)?.abort();
  spaceEntries.delete(id);
}

export function getSpaceEntry(id: string): SpaceEntry {
  const entry = spaceEntries.get(id);
  if (!entry) throw new Error(`Space "${id}" was released or never built.`);
  return entry;
}

function getReusableParts(buildConfig: BuildConfig, baseSpaceId = ""): Partial<BuildParts> {
  const base = spaceEntries.get(baseSpaceId);
  if (!base) return {};
  const { corpus, space, buildConfig: baseConfig } = base;
  if (getSourceKey(baseConfig.source) !== getSourceKey(buildConfig.source)) return {};
  if (getDocumentsKey(baseConfig) !== getDocumentsKey(buildConfig)) return { corpus };
  return { corpus, ...getReusableStages(space.model, buildConfig.settings) };
}

/** Whether starting another worker would take longer than the build. */
function isSmallBuild({ buildConfig: { source }, cached }: BuildInput): boolean {
  if (cached.corpus) return isSmallCorpus(cached.corpus.documents);
  if (source.kind === "example") return ["nine-titles", "cosmonauts"].includes(source.example);
  // A small zip can hold a large corpus.
  return (
    source.files.every(({ name }) => getFormat(name) !== "zip") &&
    source.files.reduce((sum, { content }) => sum + content.size, 0) <= MAX_SMALL_TEXT_LENGTH
  );
}
