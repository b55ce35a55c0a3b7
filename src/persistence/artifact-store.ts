import { noEdits } from "../formats/project/edits.ts";
import { getTotalSize, type Parts } from "../formats/project/parts.ts";
import {
  parseArtifact,
  parseProjectRecord,
  type StoredArtifact,
} from "../formats/project/records.ts";
import { FORMAT_VERSION, migrateParts } from "../formats/project/versions.ts";
import type { StoredBuildConfig } from "../formats/project/project.ts";
import { getDatabase } from "./database.ts";
import { createRandomId } from "../runtime/random-id.ts";
import { getCorpusKey, getBuildKey, getSourceKey } from "../runtime/build-config.ts";

// Stores the large data: files, documents and spaces. An artifact is keyed by its build config, so
// copies of a project share it.

type ArtifactKind = StoredArtifact["kind"];

const keyGetters: Record<ArtifactKind, (config: StoredBuildConfig) => string> = {
  files: ({ source }) => getCorpusKey(source),
  documents: ({ source }) => getSourceKey(source),
  space: getBuildKey,
};

/** An artifact is written before the record that refers to it, possibly by another tab. */
const GRACE_PERIOD_MS = 60 * 60_000;

/** Artifacts not yet in IndexedDB, by id. They remain readable if storage is full or blocked. */
const pendingArtifacts = new Map<string, StoredArtifact>();

export async function findArtifact(
  kind: ArtifactKind,
  config: StoredBuildConfig,
): Promise<StoredArtifact | undefined> {
  const isMatch = (artifact: StoredArtifact): boolean =>
    artifact.kind === kind && matchesConfig(artifact, config);
  const found =
    [...pendingArtifacts.values()].find(isMatch) ??
    (await listArtifacts(getCorpusKey(config.source)).catch(() => [])).find(isMatch);
  return found && { ...found, parts: await migrateParts(found.parts, found.version) };
}

/** Adds an artifact in memory, where it is readable until `flushArtifacts` writes it. */
export function addPendingArtifact(
  kind: ArtifactKind,
  config: StoredBuildConfig,
  parts: Parts,
  fingerprint?: string,
): StoredArtifact {
  const artifact = {
    version: FORMAT_VERSION,
    id: createRandomId(),
    savedAt: Date.now(),
    kind,
    corpus: getCorpusKey(config.source),
    recipe: kind === "space" ? config : { ...config, edits: noEdits },
    fingerprint,
    parts,
  };
  pendingArtifacts.set(artifact.id, artifact);
  return artifact;
}

export async function flushArtifacts(corpus: string, kinds: ArtifactKind[]): Promise<void> {
  for (const artifact of pendingArtifacts.values()) {
    if (artifact.corpus !== corpus || !kinds.includes(artifact.kind)) continue;
    await putArtifact(artifact);
    removePendingArtifact(artifact);
  }
}

export function removePendingArtifact({ id }: StoredArtifact): void {
  pendingArtifacts.delete(id);
}

export async function deleteArtifact({ id }: StoredArtifact): Promise<void> {
  await (await getDatabase()).delete("bundles", id);
}

/** Deletes unreferenced artifacts: at once for `corpus`, and otherwise after the grace period. */
export async function deleteUnusedArtifacts(corpus: string): Promise<void> {
  // Artifacts are read before records, so a space that another tab writes in between is either not
  // listed or already referenced.
  const artifacts = await listArtifacts();
  const records = await (await getDatabase()).getAll("works");
  const configs = records.flatMap(getBuildConfigs);
  // An unreadable record may be a newer release's, so retain every corpus key that it contains.
  const unreadable = JSON.stringify(records.filter((record) => !parseProjectRecord(record)));
  for (const artifact of artifacts) {
    const isExpired = artifact.corpus === corpus || Date.now() - artifact.savedAt > GRACE_PERIOD_MS;
    const isReferenced =
      configs.some((config) => matchesConfig(artifact, config)) ||
      unreadable.includes(artifact.corpus);
    if (isExpired && !isReferenced) await deleteArtifact(artifact);
  }
}

/** Returns the size in bytes of each project, by id. A shared artifact counts for each project. */
export async function getProjectSizes(): Promise<Record<string, number>> {
  const artifacts = await listArtifacts();
  const records = await (await getDatabase()).getAll("works");
  const sizes: Record<string, number> = {};
  for (const record of records) {
    const configs = getBuildConfigs(record);
    if (configs.length === 0) continue;
    sizes[parseProjectRecord(record)!.id] = artifacts
      .filter((artifact) => configs.some((config) => matchesConfig(artifact, config)))
      .reduce((sum, { parts }) => sum + getTotalSize(parts), JSON.stringify(record).length);
  }
  return sizes;
}

async function listArtifacts(corpus?: string): Promise<StoredArtifact[]> {
  const stored = await (await getDatabase()).getAllFromIndex("bundles", "corpus", corpus);
  return stored.flatMap((value) => parseArtifact(restoreBlobs(value)) ?? []);
}

/**
 * Blobs are stored unchanged, so that they stay on disk. WebKit rejects Blobs in a private window,
 * whose storage is in memory anyway, so there the parts are stored as ArrayBuffers.
 */
async function putArtifact(artifact: StoredArtifact): Promise<void> {
  const database = await getDatabase();
  try {
    await database.put("bundles", artifact);
  } catch (error) {
    if ((error as Error | null)?.name === "QuotaExceededError") throw error;
    const parts: Record<string, ArrayBuffer> = {};
    for (const [name, blob] of Object.entries(artifact.parts))
      parts[name] = await blob.arrayBuffer();
    await database.put("bundles", { ...artifact, parts });
  }
}

/** Converts the ArrayBuffer parts of a stored artifact, which is not validated yet, back to Blobs. */
function restoreBlobs(stored: unknown): unknown {
  const record = stored as { parts?: object };
  const entries = Object.entries(record.parts ?? {}).map(([name, part]) => [
    name,
    part instanceof ArrayBuffer ? new Blob([part]) : part,
  ]);
  return record.parts ? { ...record, parts: Object.fromEntries(entries) } : stored;
}

function getBuildConfigs(stored: unknown): StoredBuildConfig[] {
  const record = parseProjectRecord(stored);
  return [record?.work.recipe, record?.built].filter((config) => config !== undefined);
}

function matchesConfig(
  { kind, corpus, recipe }: StoredArtifact,
  config: StoredBuildConfig,
): boolean {
  const getKey = keyGetters[kind];
  return corpus === getCorpusKey(config.source) && getKey(recipe) === getKey(config);
}
