import * as v from "valibot";
import { InputError } from "./input-error.ts";
import { stemmingLanguages, stopWordLanguages } from "./text/languages.ts";
import {
  globalWeightNames,
  localWeightNames,
  presetNames,
  resolveWeighting,
} from "./weighting/schemes.ts";

export const MAX_DIMENSIONS = 1000;

const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));

/** The settings that determine which words become terms. */
const vocabularyEntries = {
  stopWords: v.optional(v.picklist(["none", ...stopWordLanguages]), "english"),
  extraStopWords: v.optional(v.array(v.string()), () => []),
  /** Terms to exclude, each with all the words that share its stem. */
  excludedTerms: v.optional(v.array(v.string()), () => []),
  stemming: v.optional(v.picklist(["none", ...stemmingLanguages]), "none"),
  keepCase: v.optional(v.boolean(), false),
  keepNumbers: v.optional(v.boolean(), false),
  /** The minimum document frequency. Default: 2, or 1 in a corpus of under 30 documents. */
  minDocuments: v.optional(positiveInteger),
  maxDocumentShare: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1)), 1),
  maxTerms: v.optional(positiveInteger),
};

/** The query settings. Changing them does not recompute the decomposition. */
const querySettingsEntries = {
  /** Default: a third of the matrix's smaller side, capped at the computed dimensions. */
  k: v.optional(positiveInteger),
  /** Λ: I for "term", Σ⁻¹ for "document", Σ for "context". */
  method: v.optional(v.picklist(["term", "document", "context"]), "term"),
  wordLengths: v.optional(v.picklist(["computed", "equalised"]), "computed"),
  lengthRemedy: v.optional(v.picklist(["none", "drop-first", "centre"]), "none"),
};

export const settingsSchema = v.strictObject({
  ...vocabularyEntries,
  weighting: v.optional(
    v.union([
      v.picklist(presetNames),
      v.strictObject({
        local: v.picklist(localWeightNames),
        global: v.picklist(globalWeightNames),
        unitLength: v.boolean(),
      }),
    ]),
    "default",
  ),
  dimensions: v.optional(v.pipe(positiveInteger, v.maxValue(MAX_DIMENSIONS)), 300),
  ...querySettingsEntries,
});

/** `SpaceOptions` with the defaults applied. */
export type Settings = v.InferOutput<typeof settingsSchema>;
/** The options of `buildSpace`. docs/methods.md gives their meanings and defaults. */
export type SpaceOptions = v.InferInput<typeof settingsSchema>;
export type VocabularySettings = Pick<Settings, keyof typeof vocabularyEntries>;
/** The query settings: those that `space.with` changes without recomputing the decomposition. */
export type Lens = Pick<Settings, keyof typeof querySettingsEntries>;

/** Applies the defaults. Throws an `InputError` that names the first invalid option. */
export function resolveSettings(options: SpaceOptions = {}): Settings {
  const result = v.safeParse(settingsSchema, options);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(`The option “${v.getDotPath(issue)}” cannot be used. ${issue.message}.`);
}

export function getVocabularySettings(settings: Settings): VocabularySettings {
  return v.parse(v.object(vocabularyEntries), settings);
}

/** Returns a cache key for each build stage, from only the settings that the stage itself reads. */
export function getStageKeys(
  settings: Settings,
): Record<"counts" | "weights" | "decomposition", string> {
  const { local, global, unitLength } = resolveWeighting(settings.weighting);
  return {
    counts: JSON.stringify(getVocabularySettings(settings)),
    weights: [local, global, unitLength].join(),
    decomposition: String(settings.dimensions),
  };
}

/** Picks the query settings, by the keys of their schema, so that none can be left out of a cache key. */
export function getQuerySettings(settings: Lens): Lens {
  const keys = Object.keys(querySettingsEntries) as (keyof Lens)[];
  return Object.fromEntries(keys.map((key) => [key, settings[key]])) as Lens;
}

/** Equal for settings that give the same word vectors, whatever their k. */
export function getVectorSettingsKey(settings: Lens): string {
  return Object.values({ ...getQuerySettings(settings), k: undefined }).join();
}

/** Up to this many aligned texts, the default k is the full rank. */
const MIN_ALIGNED_K = 100;

/**
 * Returns `k` or its default, capped at `size.dimensions`. At full rank LSA reduces to keyword
 * matching, so the default is well below it. Across languages no keywords match and a low k merges
 * different texts, so a corpus of joined translations has a higher default.
 */
export function resolveK(
  k: number | undefined,
  size: { terms: number; documents: number; dimensions: number; hasTranslations?: boolean },
): number {
  const oneThird = Math.round(Math.min(size.terms, size.documents) / 3);
  const defaultK = Math.max(size.hasTranslations ? MIN_ALIGNED_K : 2, oneThird);
  return Math.min(size.dimensions, k ?? defaultK);
}
