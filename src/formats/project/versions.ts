import * as v from "valibot";
import { InputError } from "../../engine/input-error.ts";
import { migrateMapFilters } from "./migrations/map-filters.ts";

/**
 * Converts data from one format version to the next. Omit the function for a kind that did not
 * change. See docs/saving.md for when a migration is required.
 */
interface Migration {
  recipe?: (buildConfig: unknown) => unknown;
  /** The project's build config is migrated separately. */
  work?: (project: unknown) => unknown;
  document?: (document: unknown) => unknown;
  /** The parts of a project file or of one stored artifact. */
  parts?: (parts: Record<string, Blob>) => Promise<Record<string, Blob>>;
}

/** Entry i migrates version i + 1 to version i + 2. Adding one increments `FORMAT_VERSION`. */
const migrations: Migration[] = [{ work: migrateMapFilters }];

/** Shared by IndexedDB records, project files and links. */
export const FORMAT_VERSION = migrations.length + 1;

/** Its message is a clause that `withCorruptionMessage` completes. */
export class CorruptDataError extends InputError {}

/** Returns the version of `stored`. Throws if it is invalid or newer than `FORMAT_VERSION`. */
export function readVersion(stored: unknown): number {
  const schema = v.object({ version: v.pipe(v.number(), v.integer(), v.minValue(1)) });
  const { version } = parseStored(schema, stored, "its header");
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `It was made by a newer LSA Explorer (format ${version}; this one reads up to ${FORMAT_VERSION}). Reload the page to get the newest.`,
    );
  }
  return version;
}

export function migrate(
  kind: "recipe" | "work" | "document",
  stored: unknown,
  version: number,
): unknown {
  return migrations
    .slice(version - 1)
    .reduce((old, migration) => migration[kind]?.(old) ?? old, stored);
}

export async function migrateParts(
  parts: Record<string, Blob>,
  version: number,
): Promise<Record<string, Blob>> {
  for (const migration of migrations.slice(version - 1))
    parts = (await migration.parts?.(parts)) ?? parts;
  return parts;
}

export function parseStored<Schema extends v.GenericSchema>(
  schema: Schema,
  stored: unknown,
  name: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, stored, { abortEarly: true });
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]);
  throw new CorruptDataError(path ? `“${path}” in ${name} is not valid` : `${name} is not valid`);
}

export function assertValid(condition: boolean, message: string): asserts condition {
  if (!condition) throw new CorruptDataError(message);
}

/** Runs `read` and converts a `CorruptDataError` into an `InputError` with a full sentence. */
export async function withCorruptionMessage<Result>(read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof CorruptDataError)) throw error;
    throw new InputError(`It is damaged: ${error.message}.`);
  }
}
