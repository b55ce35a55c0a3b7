import type { Settings } from "../../engine/settings.ts";
import { findPreset, resolveWeighting } from "../../engine/weighting/schemes.ts";
import { capitalize, pluralize, formatCount, formatNumber } from "../../ui/format.ts";
import * as wording from "../../ui/wording.ts";

/** k is omitted, as its own control always shows it. */
type SettingName = Exclude<keyof Settings, "k">;

interface ChangedSetting {
  name: SettingName;
  label: string;
  value: string;
  defaultValue: string;
}

const formatSwitch = (isOn: boolean): string => (isOn ? "Yes" : "No");

function formatWordList(words: string[]): string {
  if (words.length === 0) return "None";
  const joined = words.map((word) => `“${word}”`).join(", ");
  return joined.length <= 24 ? joined : pluralize(words.length, "word");
}

function formatWeighting(weighting: Settings["weighting"]): string {
  const preset = findPreset(weighting);
  if (preset) return wording.presetLabels[preset];
  const { local, global, unitLength } = resolveWeighting(weighting);
  return `${local} × ${global}${unitLength ? ", unit length" : ""}`;
}

/** The type requires an entry for every setting, so a new one cannot go unlisted. */
const descriptors: { [Name in SettingName]: [string, (value: Settings[Name]) => string] } = {
  stopWords: ["Stop words", capitalize],
  extraStopWords: ["Additional stop words", formatWordList],
  excludedTerms: ["Excluded terms", formatWordList],
  stemming: ["Stemming", capitalize],
  keepCase: ["Case-sensitive", formatSwitch],
  keepNumbers: ["Keep numbers", formatSwitch],
  minDocuments: ["Minimum document frequency", (min) => (min ? formatCount(min) : "Automatic")],
  maxDocumentShare: ["Maximum document frequency", (max) => `${formatNumber(100 * max, 12)}%`],
  maxTerms: ["Maximum vocabulary size", (max) => (max ? formatCount(max) : "All")],
  weighting: ["Weighting", formatWeighting],
  dimensions: ["Dimensions to compute", formatCount],
  method: ["Method", (method) => wording.methodLabels[method]],
  wordLengths: ["Normalise word vectors", (lengths) => formatSwitch(lengths === "equalised")],
  lengthRemedy: ["Length correction", (correction) => wording.lengthCorrectionLabels[correction]],
};

/** Compares formatted values, so a weighting that spells out the default preset is no change. */
export function listChangedSettings(settings: Settings, defaults: Settings): ChangedSetting[] {
  function describeSetting<Name extends SettingName>(name: Name): ChangedSetting {
    const [label, format] = descriptors[name];
    return { name, label, value: format(settings[name]), defaultValue: format(defaults[name]) };
  }
  return (Object.keys(descriptors) as SettingName[])
    .map(describeSetting)
    .filter(({ value, defaultValue }) => value !== defaultValue);
}
