import { expect, test } from "vitest";
import { resolveSettings, settingsSchema } from "../../engine/settings.ts";
import { listChangedSettings } from "./list-changed-settings.ts";

const defaults = resolveSettings();
const changes = {
  stopWords: "none",
  extraStopWords: ["None"],
  excludedTerms: ["whale"],
  stemming: "english",
  keepCase: true,
  keepNumbers: true,
  minDocuments: 3,
  maxDocumentShare: 0.9999,
  maxTerms: 500,
  weighting: { local: "binary", global: "entropy", unitLength: true },
  dimensions: 299,
  method: "document",
  wordLengths: "equalised",
  lengthRemedy: "centre",
};

test.each(Object.keys(settingsSchema.entries).filter((name) => name !== "k"))(
  "a change of %s is listed, and nothing else",
  (name) => {
    const listed = listChangedSettings(resolveSettings({ [name]: changes[name] }), defaults);
    expect(listed.map((setting) => setting.name)).toEqual([name]);
  },
);

test("a spelled-out default weighting is no change", () => {
  const weighting = { local: "log", global: "entropy", unitLength: true };
  expect(listChangedSettings(resolveSettings({ weighting }), defaults)).toEqual([]);
});
