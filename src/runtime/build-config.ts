import { getStageKeys, getQuerySettings, type Settings } from "../engine/settings.ts";
import type { ExampleId } from "../examples/examples.ts";
import type { Edits, DocumentEdits } from "../formats/project/edits.ts";
import type { SourceFile } from "../formats/project/files.ts";
import type { Provenance, StoredBuildConfig } from "../formats/project/project.ts";
import type { ReadOptions } from "../formats/read-options.ts";

export { noEdits } from "../formats/project/edits.ts";
export type { SourceFile };

/** Everything that determines a space. The page holds configs, and the worker holds spaces. */
export interface BuildConfig {
  source: Source;
  edits: Edits;
  settings: Settings;
}

export type Source =
  | { kind: "example"; example: ExampleId }
  | {
      kind: "files";
      /** Identifies the files' content, which is too expensive to compare. */
      filesId: string;
      /** Empty if the corpus came from IndexedDB, a project file or a link. */
      files: SourceFile[];
      options: ReadOptions;
      /** Set for a project file that was saved without the texts. */
      lacksTexts?: boolean;
      provenance?: Provenance;
    };

/** Equal for sources of the same example or files, regardless of the read options. */
export function getCorpusKey(source: StoredBuildConfig["source"]): string {
  return source.kind === "example" ? source.example : source.filesId;
}

/** Equal for sources that parse to the same documents. */
export function getSourceKey(source: StoredBuildConfig["source"]): string {
  return source.kind === "example"
    ? source.example
    : toCanonicalJson([source.filesId, source.options]);
}

/** Equal for configs with the same documents after edits. */
export function getDocumentsKey({ source, edits }: StoredBuildConfig): string {
  return JSON.stringify([
    getSourceKey(source),
    edits.texts.map(({ id, text }) => [id, text]),
    edits.excluded,
  ]);
}

/** Equal for configs that give the same decomposition, regardless of their query settings. */
export function getBuildKey(buildConfig: StoredBuildConfig): string {
  return JSON.stringify([getDocumentsKey(buildConfig), getStageKeys(buildConfig.settings)]);
}

/** `JSON.stringify` with sorted object keys. */
export function toCanonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

export function toStoredBuildConfig({ source, edits, settings }: BuildConfig): StoredBuildConfig {
  if (source.kind === "example") return { source, edits, settings };
  const { files: _, ...storedSource } = source;
  return { source: storedSource, edits, settings };
}

export function fromStoredBuildConfig({ source, edits, settings }: StoredBuildConfig): BuildConfig {
  return { source: source.kind === "example" ? source : { ...source, files: [] }, edits, settings };
}

/** Returns `config` with the query settings of `settings`, which never require a rebuild. */
export function withQuerySettings(config: BuildConfig, settings: Settings): BuildConfig {
  return { ...config, settings: { ...config.settings, ...getQuerySettings(settings) } };
}

export function hasEdits({ texts, excluded }: DocumentEdits): boolean {
  return texts.length + excluded.length > 0;
}
