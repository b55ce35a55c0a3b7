export const localWeightNames = ["count", "binary", "log", "share"] as const;
export const globalWeightNames = [
  "none",
  "idf",
  "smooth-idf",
  "gf-idf",
  "normal",
  "entropy",
  "smooth-entropy",
] as const;

export type LocalWeightName = (typeof localWeightNames)[number];
export type GlobalWeightName = (typeof globalWeightNames)[number];

/** A matrix cell is a local weight times a global weight. docs/methods.md has the formulas. */
export interface Weighting {
  local: LocalWeightName;
  global: GlobalWeightName;
  /** Whether each document's column is then normalized to unit length. */
  unitLength: boolean;
}

export const presetNames = [
  "default",
  "raw",
  "log-entropy",
  "tf-idf",
  "scikit-learn",
  "gensim",
] as const;

export type PresetName = (typeof presetNames)[number];

const weightingPresets: Record<PresetName, Weighting> = {
  // Without unit length, a few long documents dominate the first dimensions of a real corpus.
  default: { local: "log", global: "entropy", unitLength: true },
  raw: { local: "count", global: "none", unitLength: false },
  "log-entropy": { local: "log", global: "entropy", unitLength: false },
  "tf-idf": { local: "share", global: "idf", unitLength: false },
  "scikit-learn": { local: "count", global: "smooth-idf", unitLength: true },
  gensim: { local: "log", global: "smooth-entropy", unitLength: true },
};

export function resolveWeighting(weighting: PresetName | Weighting): Weighting {
  return typeof weighting === "string" ? weightingPresets[weighting] : weighting;
}

/** Returns the name of the preset that equals `weighting`, if any. */
export function findPreset(weighting: PresetName | Weighting): PresetName | undefined {
  const { local, global, unitLength } = resolveWeighting(weighting);
  return presetNames.find((name) => {
    const preset = weightingPresets[name];
    return preset.local === local && preset.global === global && preset.unitLength === unitLength;
  });
}
