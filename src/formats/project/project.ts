import * as v from "valibot";
import { settingsSchema } from "../../engine/settings.ts";
import { exampleIds } from "../../examples/examples.ts";
import { readOptionsSchema } from "../read-options.ts";
import { parseStored, migrate } from "./versions.ts";

const documentEditsEntries = {
  /** An id that the corpus lacks adds a document. */
  texts: v.array(v.object({ id: v.string(), text: v.string() })),
  excluded: v.array(v.string()),
};

/** How the sender of a link made its documents, which arrive with the edits already applied. */
const provenanceSchema = v.object({
  description: v.optional(v.string()),
  editedIds: v.array(v.string()),
  excludedCount: v.number(),
});

export type Provenance = v.InferOutput<typeof provenanceSchema>;

const buildConfigSchema = v.object({
  source: v.variant("kind", [
    v.object({ kind: v.literal("example"), example: v.picklist(exampleIds) }),
    v.object({
      kind: v.literal("files"),
      filesId: v.string(),
      options: readOptionsSchema,
      lacksTexts: v.optional(v.boolean()),
      provenance: v.optional(provenanceSchema),
    }),
  ]),
  edits: v.object({
    ...documentEditsEntries,
    /** Unapplied edits, newest first, whose ids refer to documents parsed with other `options`. */
    detached: v.optional(
      v.array(v.object({ ...documentEditsEntries, options: readOptionsSchema })),
    ),
    /** True until `detached` has been matched against the documents of the current read options. */
    needsMatching: v.optional(v.boolean()),
  }),
  /** Defaults are stored explicitly, so that changing a default does not alter saved projects. */
  settings: settingsSchema,
});

const projectSchema = v.object({
  title: v.string(),
  recipe: v.unknown(),
  selection: v.array(v.object({ kind: v.picklist(["term", "document"]), id: v.string() })),
  options: v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
  inputs: v.record(v.string(), v.unknown()),
});

/** Identifies a corpus and specifies how its space is built. */
export type StoredBuildConfig = v.InferOutput<typeof buildConfigSchema>;

/** The user's state for one corpus, as stored in IndexedDB, a project file or a link. */
export type Project = v.InferOutput<typeof projectSchema> & { recipe: StoredBuildConfig };

export function parseBuildConfig(stored: unknown, version: number): StoredBuildConfig {
  const migrated = migrate("recipe", stored, version);
  return parseStored(buildConfigSchema, migrated, "its build configuration");
}

export function parseProject(stored: unknown, version: number): Project {
  const project = parseStored(projectSchema, migrate("work", stored, version), "its project");
  return { ...project, recipe: parseBuildConfig(project.recipe, version) };
}
