import { InputError } from "../engine/input-error.ts";
import type { CorpusDocument } from "../engine/text/document.ts";
import { checkSizes } from "../formats/limits.ts";
import { encodeCorpus, computeFingerprint, type Corpus } from "../formats/project/documents.ts";
import {
  noEdits,
  type DetachedEdits,
  type DocumentEdits,
  type Edits,
} from "../formats/project/edits.ts";
import { encodeFiles, type SourceFile } from "../formats/project/files.ts";
import { matchEdits } from "../formats/project/match-edits.ts";
import { encodeStages } from "../formats/project/stages.ts";
import type { Disclosure } from "../formats/project/without-texts.ts";
import type { StoredBuildConfig, Project } from "../formats/project/project.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import {
  getCorpusKey,
  toStoredBuildConfig,
  hasEdits,
  type BuildConfig,
} from "../runtime/build-config.ts";
import { withBuildWorker } from "../runtime/build-in-workers.ts";
import { createRandomId } from "../runtime/random-id.ts";
import { readSource } from "../runtime/run-build.ts";
import {
  findArtifact,
  addPendingArtifact,
  deleteUnusedArtifacts,
  removePendingArtifact,
  flushArtifacts,
} from "./artifact-store.ts";
import { getSpaceEntry } from "../runtime/spaces.ts";
import { readStoredFiles } from "./restore.ts";

// The worker's API for saving and sharing. The page calls each export through `persistenceApi`.

export { getProjectSizes } from "./artifact-store.ts";
export { deleteUnusedArtifacts, readStoredFiles };

/** In characters. A longer corpus cannot fit in a link, so it is not encoded. */
const MAX_LINK_TEXT_LENGTH = 500_000;

/**
 * Stores a copy of a project's `files`, or its pending documents if it has no files. Returns false,
 * without storing anything, if the files exceed the size limits.
 */
export async function storeSource(
  config: StoredBuildConfig,
  files: SourceFile[],
): Promise<boolean> {
  try {
    checkSizes(files.map(({ name, content }) => ({ name, size: content.size })));
  } catch {
    return false;
  }
  if (files.length > 0 && !(await findArtifact("files", config))) {
    addPendingArtifact("files", config, await encodeFiles(files));
  }
  await flushArtifacts(getCorpusKey(config.source), ["files", "documents"]);
  return true;
}

/** Stores a space and its documents, unless already stored. A record must refer to them first. */
export async function storeSpace(spaceId: string): Promise<void> {
  const { corpus, space, buildConfig } = getSpaceEntry(spaceId);
  const config = toStoredBuildConfig(buildConfig);
  const key = getCorpusKey(config.source);
  const isExample = config.source.kind === "example";
  await deleteUnusedArtifacts(key);
  if (!isExample && !(await findArtifact("documents", config))) {
    addPendingArtifact("documents", config, await encodeCorpus(corpus));
  }
  await flushArtifacts(key, ["files", "documents"]);
  let artifact = await findArtifact("space", config);
  if (!artifact) {
    const fingerprint = isExample ? computeFingerprint(corpus.documents) : undefined;
    artifact = addPendingArtifact("space", config, await encodeStages(space.model), fingerprint);
  }
  // If the write fails, drop the encoded copy: the space itself is still in memory.
  await flushArtifacts(key, ["space"]).finally(() => removePendingArtifact(artifact));
}

export async function exportProject(
  spaceId: string,
  options: { project: Project; view: string; withTexts: boolean; disclosure: Disclosure },
): Promise<Blob> {
  const { project: work, view, withTexts, disclosure } = options;
  const { corpus, space } = getSpaceEntry(spaceId);
  const { packProject } = await import("../formats/project/project-file.ts");
  const files = (await findArtifact("files", work.recipe))?.parts;
  return packProject({ work, view, corpus, stages: space.model, files }, withTexts, disclosure);
}

/** Unpacks a project file into pending artifacts under a new id, so that nothing is replaced. */
export async function importProject(
  file: Blob,
  siteUrl: string,
): Promise<{ project: Project; view: string }> {
  const unpacked = await withBuildWorker((builder) => builder.unpack(file));
  const { project, view, artifacts, fingerprint } = unpacked;
  const { source } = project.recipe;
  if (source.kind === "example") {
    const currentCorpus = await readSource(source, siteUrl, {}).catch(() => undefined);
    if (currentCorpus && computeFingerprint(currentCorpus.documents) === fingerprint) {
      if (!(await findArtifact("space", project.recipe))) {
        addPendingArtifact("space", project.recipe, artifacts.space, fingerprint);
      }
      return { project, view };
    }
  }
  // A project of an example that has since changed is imported as a user corpus.
  const config = withNewCorpusId(project.recipe);
  if (artifacts.files) addPendingArtifact("files", config, artifacts.files);
  addPendingArtifact("documents", config, artifacts.documents);
  addPendingArtifact("space", config, artifacts.space);
  return { project: { ...project, recipe: config }, view };
}

/** Adds a link's `documents` as a pending artifact, and returns the config that refers to it. */
export async function importDocuments(
  linkConfig: StoredBuildConfig,
  documents: CorpusDocument[],
): Promise<StoredBuildConfig> {
  const config = withNewCorpusId(linkConfig);
  addPendingArtifact("documents", config, await encodeCorpus({ documents }));
  return config;
}

/**
 * Returns a link's `share` parameter, or `undefined` if the corpus exceeds `MAX_LINK_TEXT_LENGTH`.
 * The user's documents are encoded with edits applied, so deleted or excluded text is not shared.
 */
export async function encodeShareCode(
  spaceId: string,
  project: Project,
): Promise<string | undefined> {
  const { encodeLink } = await import("../formats/project/link.ts");
  const { source, settings } = project.recipe;
  if (source.kind === "example") return encodeLink({ work: project });
  const { documents } = getSpaceEntry(spaceId).space.model;
  const length = documents.reduce((sum, { id, text }) => sum + id.length + text.length, 0);
  if (length > MAX_LINK_TEXT_LENGTH) return undefined;
  const config = { source: { ...source, filesId: "", options: {} }, edits: noEdits, settings };
  return encodeLink({ work: { ...project, recipe: config }, documents });
}

function withNewCorpusId(config: StoredBuildConfig): StoredBuildConfig {
  const source = config.source.kind === "files" ? config.source : { options: {} };
  return { ...config, source: { ...source, kind: "files", filesId: createRandomId() } };
}

/** Applies each detached edit whose document exists under the current read options. */
export async function reattachEdits(config: BuildConfig): Promise<Edits> {
  const { source } = config;
  const { texts, excluded, detached = [] } = config.edits;
  if (source.kind === "example") return { texts, excluded };
  const files = (await readStoredFiles(config)) ?? source.files;
  const readWithOptions = (options: ReadOptions): Promise<Corpus | undefined> =>
    readSource({ ...source, files, options }, "", {}).catch((error: unknown) => {
      if (error instanceof InputError) return undefined;
      throw error;
    });

  const next = await readWithOptions(source.options);
  let applied: DocumentEdits = { texts, excluded };
  const remaining: DetachedEdits[] = [];
  for (const edits of detached) {
    const previous = next && (await readWithOptions(edits.options));
    const result = previous
      ? matchEdits(edits, previous, next, applied)
      : { applied, unmatched: edits };
    applied = result.applied;
    if (hasEdits(result.unmatched)) remaining.push({ ...result.unmatched, options: edits.options });
  }
  return remaining.length > 0 ? { ...applied, detached: remaining } : applied;
}
