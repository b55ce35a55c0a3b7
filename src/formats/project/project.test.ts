import { expect, test } from "vitest";
import { settingsSchema } from "../../engine/settings.ts";
import { resolveWeighting } from "../../engine/weighting/schemes.ts";

// Stored projects depend on these names. If a test fails, see "Changing a format" in
// docs/saving.md.

test("the settings are those of the present format version", () => {
  expect(Object.keys(settingsSchema.entries).sort()).toEqual([
    "dimensions",
    "excludedTerms",
    "extraStopWords",
    "k",
    "keepCase",
    "keepNumbers",
    "lengthRemedy",
    "maxDocumentShare",
    "maxTerms",
    "method",
    "minDocuments",
    "stemming",
    "stopWords",
    "weighting",
    "wordLengths",
  ]);
});

test("the default weighting means what it does in stored projects", () => {
  expect(resolveWeighting("default")).toEqual({
    local: "log",
    global: "entropy",
    unitLength: true,
  });
});
