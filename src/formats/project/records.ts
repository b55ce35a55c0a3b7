import * as v from "valibot";
import { InputError } from "../../engine/input-error.ts";
import type { Parts } from "./parts.ts";
import { parseStored, readVersion } from "./versions.ts";
import { parseBuildConfig, parseProject, type StoredBuildConfig, type Project } from "./project.ts";

// The IndexedDB record types. A record that fails to parse is ignored, never deleted.

const commonEntries = { version: v.number(), id: v.string(), savedAt: v.number() };

const projectRecordSchema = v.object({
  ...commonEntries,
  /** The id of the tab that wrote the record. With `savedAt`, it detects writes by other tabs. */
  writer: v.string(),
  work: v.unknown(),
  /** The last build config that succeeded, which can differ from the project's. */
  built: v.optional(v.unknown()),
  /** The URL or shared link that created the project. */
  origin: v.optional(v.string()),
});

const draftSchema = v.object({ ...commonEntries, text: v.string() });

const artifactSchema = v.object({
  ...commonEntries,
  kind: v.picklist(["files", "documents", "space"]),
  /** An example's name, or the id of the files. */
  corpus: v.string(),
  recipe: v.unknown(),
  /** The fingerprint of the example's documents when the space was built. */
  fingerprint: v.optional(v.string()),
  parts: v.record(v.string(), v.blob()),
});

export type ProjectRecord = v.InferOutput<typeof projectRecordSchema> & {
  work: Project;
  built?: StoredBuildConfig;
};
export type Draft = v.InferOutput<typeof draftSchema>;
export type StoredArtifact = v.InferOutput<typeof artifactSchema> & {
  recipe: StoredBuildConfig;
  parts: Parts;
};

export function parseProjectRecord(stored: unknown): ProjectRecord | undefined {
  return tryParseRecord(stored, projectRecordSchema, ({ work: project, built, ...record }) => ({
    ...record,
    work: parseProject(project, record.version),
    built: built ? parseBuildConfig(built, record.version) : undefined,
  }));
}

export function parseDraft(stored: unknown): Draft | undefined {
  return tryParseRecord(stored, draftSchema, (draft) => draft);
}

/** Does not migrate `parts`, which remain in the format of `version`. */
export function parseArtifact(stored: unknown): StoredArtifact | undefined {
  return tryParseRecord(stored, artifactSchema, (artifact) => ({
    ...artifact,
    recipe: parseBuildConfig(artifact.recipe, artifact.version),
  }));
}

function tryParseRecord<Schema extends v.GenericSchema, Parsed>(
  stored: unknown,
  schema: Schema,
  convert: (record: v.InferOutput<Schema>) => Parsed,
): Parsed | undefined {
  try {
    readVersion(stored);
    return convert(parseStored(schema, stored, "a record"));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
