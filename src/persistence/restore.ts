import { InputError } from "../engine/input-error.ts";
import type { Job } from "../engine/job.ts";
import { hasUntruncatedWords } from "../engine/text/tokenize.ts";
import { MAX_WORD_LENGTH } from "../engine/text/words.ts";
import { decodeCorpus, computeFingerprint, type Corpus } from "../formats/project/documents.ts";
import { decodeFiles, type SourceFile } from "../formats/project/files.ts";
import type { StoredArtifact } from "../formats/project/records.ts";
import { decodeStages } from "../formats/project/stages.ts";
import type { StoredBuildConfig } from "../formats/project/project.ts";
import { readSource, type BuildInput, type BuildParts } from "../runtime/run-build.ts";
import { deleteArtifact, findArtifact } from "./artifact-store.ts";
import { isSmallCorpus } from "../runtime/summary.ts";

/**
 * Returns `input.cached` with the parts that can be restored from stored artifacts. `onDiscard`
 * receives a message for the user if a stored space no longer fits the tokenizer.
 */
export async function restoreParts(
  input: BuildInput,
  job: Job,
  onDiscard: (notice: string) => void,
): Promise<Partial<BuildParts>> {
  const { buildConfig, cached, siteUrl } = input;
  if (cached.decomposition || (cached.corpus && isSmallCorpus(cached.corpus.documents)))
    return cached;
  const isExample = buildConfig.source.kind === "example";
  const space = await findArtifact("space", buildConfig);
  const restoreCorpus = async (): Promise<Corpus | undefined> => {
    // An example's documents are fetched from the site, to check the stored space's fingerprint.
    if (isExample) return space && readSource(buildConfig.source, siteUrl, job);
    const documents = await findArtifact("documents", buildConfig);
    return decodeArtifact(documents, ({ parts, version }) => decodeCorpus(parts, version));
  };
  const [stages, corpus] = await Promise.all([
    decodeArtifact(space, ({ parts }) => decodeStages(parts)),
    cached.corpus ?? restoreCorpus(),
  ]);
  const violatesWordLimit = stages !== undefined && hasUntruncatedWords(stages.tokens);
  if (violatesWordLimit) {
    onDiscard(
      `The saved space held a word longer than ${MAX_WORD_LENGTH} characters, the limit for a term, so it was built again from its documents.`,
    );
  }
  // Without stored documents, the files are parsed again and may not match the stored space.
  const isOutdated =
    !corpus ||
    violatesWordLimit ||
    (isExample && space && space.fingerprint !== computeFingerprint(corpus.documents));
  if (space && isOutdated) await deleteArtifact(space).catch(() => undefined);
  return { ...cached, ...(corpus && { corpus }), ...(!isOutdated && stages) };
}

/** Substitutes the stored copies of the source files, since the files on disk may have changed. */
export async function withStoredFiles(input: BuildInput): Promise<BuildInput> {
  const { buildConfig, cached } = input;
  const { source } = buildConfig;
  if (source.kind === "example") return input;
  const files = cached.corpus ? [] : ((await readStoredFiles(buildConfig)) ?? source.files);
  if (!cached.corpus && files.length === 0) {
    throw new InputError("Its text is no longer in this browser’s storage. Open its files again.");
  }
  return { ...input, buildConfig: { ...buildConfig, source: { ...source, files } } };
}

export async function readStoredFiles(
  config: StoredBuildConfig,
): Promise<SourceFile[] | undefined> {
  return decodeArtifact(await findArtifact("files", config), ({ parts }) => decodeFiles(parts));
}

/** Decodes `artifact`. A corrupt one is deleted and gives `undefined`, so that it is rebuilt. */
async function decodeArtifact<Decoded>(
  artifact: StoredArtifact | undefined,
  decode: (artifact: StoredArtifact) => Promise<Decoded>,
): Promise<Decoded | undefined> {
  try {
    return artifact && (await decode(artifact));
  } catch (error) {
    if (!(error instanceof InputError) && artifact?.kind !== "space") throw error;
    await deleteArtifact(artifact!).catch(() => undefined);
    return undefined;
  }
}
